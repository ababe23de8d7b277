"""Paragraphs to trees to triples. Import the modules themselves: some load spaCy and Numba."""
