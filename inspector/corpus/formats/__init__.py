"""One module for each way in which a file holds documents."""
