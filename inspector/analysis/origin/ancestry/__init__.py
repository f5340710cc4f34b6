"""Which vocabularies a vocabulary was built from, and which blocks were appended to it."""
