"""Sketches, concordances and similarity."""
