"""Have a served model read tokens, and say which of them are spam or junk."""
