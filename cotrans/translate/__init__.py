"""Read an expression, propose translations, rank them and put them into words."""

from cotrans.translate.glossary import Glossary
from cotrans.translate.results import METHODS, PAPER_METHODS, Candidate, Request, Translation
from cotrans.translate.translator import Translator

__all__ = [
    "METHODS",
    "PAPER_METHODS",
    "Candidate",
    "Glossary",
    "Request",
    "Translation",
    "Translator",
]
