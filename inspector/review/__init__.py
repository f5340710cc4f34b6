"""The user's verdicts: their file, their spreadsheets, and the findings with them applied."""
