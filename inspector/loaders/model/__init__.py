"""What a model's files say about the use of its tokens: start, stop, padding and chat templates."""
