"""Ask a served model to repeat tokens, to see which of them it stumbles on."""
