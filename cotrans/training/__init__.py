"""Fit the ranker's weights to gold translations."""
