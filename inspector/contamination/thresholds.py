"""Every number that decides a finding. A signal's weight only orders them, and is in its module.

The numbers were chosen on the labels that `make score` reads, so change one for a reason that
holds in any vocabulary. `__init__.py` explains *surprise*, *vote*, *ordinary* and *trade*.
Lengths are in characters, and shares run from 0 to 1.
"""

from dataclasses import dataclass


@dataclass(frozen=True)
class Thresholds:
    # Surprise: how many times rarer a phrase is in ordinary text than its rank implies
    slightly_surprising: float = 10
    """This much surprise lets other evidence flag a phrase."""
    surprising: float = 100
    """This much makes a phrase surprising."""
    very_surprising: float = 1000
    """This much flags a phrase whose hint is in only one flagged token."""
    extreme: float = 1000
    """This much is extreme: it flags a phrase with no other evidence."""
    extreme_above_size: int = 4000
    """`extreme` rises once a vocabulary has more phrases than this in the language."""
    extreme_growth: int = 3
    """It rises with this power of their number: twice the phrases need 8 times the surprise."""
    nearly_extreme: float = 0.03
    """This share of the extreme surprise is enough beside a hint, or a repeated word."""
    neighbours: int = 120
    """What a rank implies is read from this many phrases that were learned around it."""
    neighbours_step: int = 20
    """This many phrases in a row share one set of neighbours."""
    neighbours_quantile: float = 2 / 3
    """The neighbour at this quantile of frequency stands for them, so spam hardly moves it."""
    below_word_list: float = 10
    """A rank implies a frequency at most this many times below the listed word of that rank."""

    # Other vocabularies, each of which has one vote for a token that it holds too
    ordinary_votes: int = 2
    """This many votes make a token ordinary. One other vocabulary may have the same spam."""
    widespread_votes: int = 3
    """This many votes clear a topic word of `spam` or `boilerplate`."""
    relatives_sample: int = 6000
    """About this many tokens are compared to tell relatives, which get no vote."""
    built_on_share: float = 0.35
    """A vocabulary is built on another if it has this share of the tokens unique to that one."""
    cut_from_share: float = 0.7
    """It is cut from another that alone has this share of its rare tokens."""
    cut_from_tokens: int = 5
    """That takes at least this many tokens of the sample."""

    # Everyday phrases
    everyday_words: int = 2
    """An everyday phrase has at most this many words, besides its grammar."""
    everyday_with_hint: float = 1.8e-7
    """If one of two words is a hint, the pair must also have this share of ordinary text."""

    # Terms of the lexicon
    short_term: int = 4
    """A spaced term up to this long starts and ends unrelated words by chance."""
    ambiguous_word: int = 6
    """A word up to this long, with no space in front, may be the end of an innocent one."""
    everyday_share: float = 3e-6
    """A word with more than this share of a language's text is an everyday one."""
    foreign_ratio: float = 10
    """A word belongs to another language that uses it this many times more than the term's."""
    shared_han_term: int = 3
    """A Chinese term of this length counts in a Japanese token too, and the other way round."""
    term_in_phrases: int = 2
    """A topic word makes a rare phrase `likely` if this many surprising ones hold it."""
    unknown_forms: int = 3
    """In a spaced script, it takes this many forms of it that nothing else knows."""
    compound_part: int = 3
    """Both the term that ends a compound and what stands before it are at least this long."""
    compound_word: int = 4
    """Before a topic word, it takes a listed word of this length."""
    distinct_term: int = 7
    """Jargon of this length is seldom part of an unrelated word."""
    unmistakable_term: int = 10
    """The end of a term is recognised once it is this long."""
    longest_ending: int = 3
    """A term of several words still matches with an ending of this length."""
    cut_term_parts: int = 3
    """A cut term has lost at most one in this many of its letters."""

    # Fan-out
    fan_out_name: int = 6
    """A surprising phrase inside this many longer ones is a campaign's name."""
    fan_out_plain_name: int = 14
    """If it holds an everyday word and has no known trade, `likely` takes this many."""
    fan_out_word: int = 4
    """A word in this many nearly extreme phrases is a campaign's keyword."""
    fan_out_word_share: float = 0.5
    """They must also be this share of the phrases that hold it."""
    fan_out_spam: int = 2
    """If this many of those are known spam, the other surprising ones are `likely`."""

    # Shared stems, spread and the spam majority
    stem_share: float = 0.5
    """A surprising stem is spam if this share of the tokens that hold it are `likely`."""
    stem_witnesses: int = 2
    """They must be this many different phrases, unless the stem is cut from a term."""
    spread_tokens: int = 3
    """A word casts doubt on its other phrases once this many `likely` tokens hold it."""
    spread_share: float = 0.3
    """They must also be this share of the tokens that hold it."""
    majority_tokens: int = 12
    """A group of phrases is mostly spam if at least this many are surprising and known spam."""
    majority_of_surprising: float = 0.5
    """They must also be this share of its surprising phrases."""
    majority_of_all: float = 0.15
    """They must also be this share of all its phrases."""
    majority_overwhelming: float = 0.75
    """At this share of the surprising ones, a phrase can be `likely` with no word of the spam."""
    majority_unrelated: float = 3
    """If it is long and has other characters too, it needs this multiple of extreme surprise."""

    # Keyword stuffing
    hint_tokens: int = 3
    """A hint counts against a token once this many `likely` tokens hold it too."""
    hint_share: float = 0.25
    """They must also be this share of the tokens that hold it."""
    hint_share_sure: float = 0.6
    """At this share, a token that no other vocabulary has is `likely` without any surprise."""
    hint_below_extreme: float = 100
    """One such token is enough for a very surprising phrase within this factor of extreme."""
    hint_phrase_ratio: int = 3
    """An extreme phrase is `likely` if it is at most this many times as long as its hint."""
    trade_tokens: int = 5
    """A trade is present in a language once this many of its tokens are `likely`."""

    # Rank surprise, in multiples of the extreme surprise
    coined_possible: float = 0.1
    """A coined name is `possible` from here."""
    coined_likely: float = 100
    """A coined name is `likely` from here."""
    string_of_nouns: float = 1000
    """A string of nouns, which is more often a name or a technical term, needs this much."""
    per_particle: float = 0.1
    """Each particle of a cut sentence multiplies what it needs by this."""
    most_particles: int = 2
    """At most this many particles count."""

    # Rank surprise of words in Arabic script and Cyrillic
    unlisted_language_share: float = 0.02
    """It is not measured if this many tokens for each word have letters of unlisted languages."""
    most_cyrillic_words: int = 2000
    """With more words than this, a vocabulary reaches beyond the short lists of Cyrillic."""
    surprising_in_cyrillic: float = 30
    """Those lists end at one word in a million, and so show less surprise than there is."""

    # Glued words
    glued_length: int = 8
    """A shorter word in an alphabet is not taken for two."""

    # Mojibake
    garbled_run: int = 3
    """It takes a run of this length to tell a single-byte or Asian encoding from real text."""
    garbled_word: int = 4
    """Another reading makes a word by chance of a shorter text in an alphabet."""
    garbled_character: float = 5e-5
    """Two letters may be a misread Asian character that has this share of ordinary text."""
    garbled_characters: int = 12
    """They count if one pair of encodings makes such a character of this many tokens."""
    garbled_runs: int = 3
    """Two accented letters count too, in a vocabulary that has this many such words."""

    # Merge chains
    chain_gap: int = 3
    """Each token of a chain was learned within this many ranks of the one before."""
    chain_tokens: int = 3
    """A chain of this many tokens is evidence."""
    chain_pair_rarity: int = 1000
    """So is one of two, if the vocabulary has fewer such pairs than one in this many tokens."""
    chain_part: int = 3
    """A shorter text is no link of a chain, and no half of two glued words."""
    chain_end_letters: int = 8
    """A chain's last token has at least this many letters."""
    template_words: int = 5
    """Fewer words than this, all of them listed, are a set phrase and no template."""
    longest_username: int = 23
    """A chain that ends in a longer string comes from a dump."""
    joining_ratio: float = 3
    """Two glued words are a compound of a language that uses both this much more than English."""

    # Identifiers
    code_camel_share: float = 0.005
    """A vocabulary has seen source code if more than this share of its tokens are camelCase."""
    code_methods: int = 50
    """It also has if this many are named like methods, such as getName. Web pages leave some."""
    identifier_length: int = 8
    """A shorter camelCase token is never flagged."""
    most_identifiers: int = 60
    """More suspects than this include brands, so those with a space in front don't count."""

    # Substrings and fragments
    substring_length: int = 5
    """A substring of a spaced word is at least this long."""
    substring_rank: float = 0.7
    """A substring learned at this share of the whole's rank, or later, was seldom seen alone."""
    fragment_share: float = 0.8
    """A fragment is flagged if this share of the whole tokens that hold it are."""

    # Families, categories and the mask
    family_name_share: float = 0.6
    """A longer stem names a family if this share of the members hold it."""
    resembles_adult: float = 0.9
    """Characters alone make a phrase `adult` if this share of them point there."""
    resembles_explicit: float = 0.3
    """This share makes the mask hide it, since hiding a token by mistake costs little."""

    # Bounds on the work that a long token can cause
    longest_stem: int = 32
    """Stems and words are sought in this much of a phrase."""
    longest_text: int = 128
    """No term is matched, and no chain is followed, beyond this length."""
    most_holders: int = 50
    """This many tokens are searched for an innocent word that holds a term."""


THRESHOLDS = Thresholds()
