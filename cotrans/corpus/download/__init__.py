"""Fetch Wikipedia dumps and Apertium dictionaries."""
