"""Turn typed text into a corpus's words, in the same way for every query."""
