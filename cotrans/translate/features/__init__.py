"""The ranker's evidence, one file a family."""
