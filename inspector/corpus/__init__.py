"""Reading a corpus, and scanning it on one machine or on a cluster."""
