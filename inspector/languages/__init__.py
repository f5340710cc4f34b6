"""What Inspector knows of languages: their words, how common those are, and what they mean.

`base.Language` is the interface. `identify` finds the language of a text or a token.
"""
