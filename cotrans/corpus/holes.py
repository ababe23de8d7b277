"""Mend a paragraph from which something was taken out, or drop the sentence that it broke."""

import re

from cotrans.languages.description import Description

# Control characters, which no text keeps and which leave Latin-1 strings narrow.
HOLE = "\x1a"
"""Stands where a reader saw something that a sentence may do without: a formula, a sound."""
UNKNOWN = "\x17"
"""Stands for a template that we cannot render, which may have shown any words, or none."""
SEAM = "\x18"
"""Stands where a reader saw nothing, but the two sides must not be read as one mark."""
_GONE = "\x19"
_BROKEN = "\x15"
MARKS = HOLE + UNKNOWN + SEAM + _GONE + _BROKEN

_UNTIDY_BRACKETS = re.compile(
    rf"\(([ ,;][^()]*+|[^()]*+(?<=[ ,;(])|[^(){HOLE}]*+{HOLE}[^()]*+)\)(?<![^\W_]\(\))"
)
_PART = re.compile(r"([,;](?!\d))")
_WRAPPED = re.compile(rf'["“«‘\[] ?{HOLE} ?["”»’\]]')
_RUN = re.compile(rf"{HOLE}(?:[ ,;/]*+{HOLE})+")
_NEXT_WORD = re.compile(r" *+([^\W\d_]+)")
_SHORT_ASIDE = re.compile(rf", (?:[^\s,.;{_BROKEN}]++ ){{1,4}}{_BROKEN} ?,")
_SENTENCE_END = re.compile(
    rf"([.!?](?<!\b[A-Z].)(?<!\b[A-Z][a-z].)[\"”»)]*+ ++)(?![a-zà-ÿ])|([.!?] ++)(?={_BROKEN})"
)
# A template that is no part of a sentence: it clings to a word or a mark, or follows a sentence.
_NOTE = re.compile(
    rf"""(?: (?<=[^\W_]|[.,;:!?)\]%”»]) | (?<=[^\s(]["'’]) ) {UNKNOWN}++
    | (?: ^ | (?<=[.!?]) | (?<=[.!?]["”»)]) ) [ {HOLE}{SEAM}]*+ {UNKNOWN}
      [ {HOLE}{SEAM}{UNKNOWN}]*+ (?![(—–]) """,
    re.X,
)
_CLOSING = tuple(".,;:!?)")
_CONTEXT = 40


def mend(line: str, language: Description) -> str:
    if UNKNOWN in line:
        line = _NOTE.sub(lambda found: found[0].replace(UNKNOWN, HOLE), line)
        line = line.replace(UNKNOWN, HOLE + _BROKEN)
    if "(" in line:
        line = _UNTIDY_BRACKETS.sub(lambda found: _mend_brackets(found[1], language), line)
        if _GONE in line:
            line = line.replace(f" {_GONE}", "").replace(_GONE, "")
    if HOLE not in line:
        return line
    line = _close_holes(_RUN.sub(HOLE, _WRAPPED.sub(HOLE, line)), language)
    return _without_broken_sentences(line) if _BROKEN in line else line


def _mend_brackets(inside: str, language: Description) -> str:
    """Keep the parts that still say something: "(pronounced _; born 1950)" keeps the second."""
    pieces = _PART.split(_WRAPPED.sub(HOLE, inside))
    kept = []
    for mark, part in zip(["", *pieces[1::2]], pieces[::2], strict=True):
        if HOLE in part:
            ends_in_hole = part.rstrip(" .").endswith(f" {HOLE}")
            part = "" if ends_in_hole else _close_holes(f"({part})", language)[1:-1]
            part = part if _BROKEN not in part and any(map(str.isalnum, part)) else ""
        if part.strip():
            kept.append(mark + part)
    text = "".join(kept).strip(" ,;")
    return f"({text})" if text else _GONE


def _close_holes(line: str, language: Description) -> str:
    first, *others = line.split(HOLE)
    done, left = [], first
    for right in others:
        left, right = _join(left, right, language)
        # Only the end of the text so far bears on the next hole.
        joined = left + right
        done.append(joined[:-_CONTEXT])
        left = joined[-_CONTEXT:]
    return "".join(done) + left


def _join(left: str, right: str, language: Description) -> tuple[str, str]:
    before, after = left.rstrip(), right.lstrip()
    word = _next_word(right)
    if not before or before.endswith(("(", ".", "!", "?", '."', ".»", ".”")):
        if before == left and before and not before.endswith("("):
            return left, f" {right}" if right[:1].isalnum() else right
        lost_subject = word.islower() or after.startswith((",", "-", "'s", "’s"))
        if lost_subject and not before.endswith("("):
            return left, _BROKEN + right
        return left, after.lstrip(",;:. ")
    if before == left and not left.endswith((",", ";", ":")):
        # What clings to a word is a note on it.
        return left, f" {right}" if right[:1].isalnum() and left[-1].isalnum() else right
    rest, _, previous = before.rpartition(" ")
    previous = previous.lstrip("(").lower()
    ends = not after or after.startswith(_CLOSING)
    if (
        before.endswith(",")
        and after.startswith(",")
        and _next_word(after[1:]) in language.linking_words
    ):
        return before[:-1], after[1:]
    stranded = ends or word in language.linking_words or after.startswith("(")
    if stranded and rest and previous in language.conjunctions:
        before = rest.rstrip(",")
    elif (stranded and previous in language.linking_words) or re.match(r"[-'’]\w", right):
        return left, _BROKEN + right
    return (before.rstrip(",;:") if after else before, after) if ends else (f"{before} ", after)


def _next_word(text: str) -> str:
    found = _NEXT_WORD.match(text)
    return found[1] if found else ""


def _without_broken_sentences(line: str) -> str:
    line = _SHORT_ASIDE.sub("", line)
    ends = [found.end() for found in _SENTENCE_END.finditer(line)]
    sentences = (line[start:end] for start, end in zip([0, *ends], [*ends, None], strict=True))
    return "".join(sentence for sentence in sentences if _BROKEN not in sentence)
