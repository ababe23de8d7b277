"""Sketches, concordances, glossaries and similarity.

The first three ask a `corpus`, which the model or the tables answer.
"""
