"""spaCy's trained weights, run without spaCy's run time."""
