"""Propose target words and phrases."""
