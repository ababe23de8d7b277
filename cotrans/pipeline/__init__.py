"""The stages and their fingerprints."""
