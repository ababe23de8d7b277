"""Read a file of terms in two languages: what dictionaries and glossaries have in common."""
