"""Word vectors: train them, align two languages, find neighbours and induce a lexicon."""
