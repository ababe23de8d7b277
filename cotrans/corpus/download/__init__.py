"""Fetch Wikipedia dumps, and Apertium's and FreeDict's dictionaries."""
