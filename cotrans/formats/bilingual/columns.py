"""Work out from a header which columns hold each language's terms, and which their details."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from cotrans.formats.bilingual.headings import SOURCE, TARGET, Heading, read_heading
from cotrans.languages import known_languages

_DETAILS = ("status", "pos", "note", "example")


class TermColumn(NamedTuple):
    """`lang` is "" where each row names it, in the column `details["language"]`."""

    place: int
    lang: str
    status: str
    details: dict[str, int]
    is_guessed: bool = False
    """Only the column's place suggests its language, as under a bare "Synonyms"."""


class Layout(NamedTuple):
    terms: list[TermColumn]
    shared: dict[str, int]
    """The columns that describe a whole row, by role."""
    names_languages: bool = False
    repeats_flags: bool = False
    """Each term has its own yes-or-no columns, such as "Forbidden", to its right."""


def find_layout(headings: Sequence[Heading], source: str, target: str) -> Layout | None:
    """Return the layout that a header describes, or None if it lacks a column for a language."""
    headings = list(headings)
    if layout := _with_language_columns(headings):
        return layout
    terms = {at: h for at, h in enumerate(headings) if h.role == "term"}
    places = {lang: _best(terms, lang=lang) for lang in (source, target)}
    named = [lang for lang, found in places.items() if found]
    first, second = _unnamed_sides(headings)
    if len(named) == 1:
        # The missing language takes the side that the named one does not say it has.
        side = headings[places[named[0]][0]].side
        other = first if side == TARGET else second if side == SOURCE else second or first
        if other and other is first and not headings[other[0]].names_term:
            # A bare "Source" holds the terms only before the target, with no rival column.
            is_before = named == [target] and other[0] < places[target][0]
            if not (is_before and all(heading.role for heading in headings)):
                return None
        places[target if named == [source] else source] = other
    elif not named and not any(h.lang and h.is_exact for h in terms.values()):
        places = {source: first, target: second}
    if not all(places.values()):
        return None
    languages = {at: lang for lang, found in places.items() for at in found}
    if not any(headings[at].is_exact for at in languages) and len(named) < 2:
        return None
    return layout_of(headings, languages, source, target)._replace(names_languages=bool(named))


def layout_of(
    headings: Sequence[Heading], languages: dict[int, str], source: str, target: str
) -> Layout:
    """Give the other columns to the term columns, which `languages` names by place."""
    columns = {at: TermColumn(at, lang, headings[at].status, {}) for at, lang in languages.items()}
    sides = {SOURCE: source, TARGET: target}
    sides |= {headings[at].side: lang for at, lang in languages.items() if headings[at].side}
    sides.pop("", None)
    term_places = sorted({*languages, *(at for at, h in enumerate(headings) if _is_term(h))})
    repeats = Counter(headings)
    shared: dict[str, int] = {}
    for at, heading in enumerate(headings):
        if at in languages or not (heading.is_exact or heading.role == "id"):
            continue
        left = max((place for place in term_places if place < at), default=-1)
        lang = heading.lang or sides.get(heading.side, "")
        if heading.role == "term" and heading.status:
            if (own_lang := lang or languages.get(left, "")) in (source, target):
                columns[at] = TermColumn(at, own_lang, heading.status, {}, not lang)
        elif heading.role not in _DETAILS:
            if heading.role != "definition" or lang in ("", source, target):
                shared.setdefault(heading.role, at)
        elif not lang and (repeats[heading] > 1 or term_places[0] < at < term_places[-1]):
            if left in columns:
                columns[left].details.setdefault(heading.role, at)
        elif lang := lang or (sides[SOURCE] if _pairs_with_target(heading, headings) else ""):
            own = [place for place in sorted(columns) if columns[place].lang == lang]
            if own:
                columns[left if left in own else own[0]].details.setdefault(heading.role, at)
        else:
            shared.setdefault(heading.role, at)
    if "pos?" in shared:
        shared.setdefault("pos", shared["pos?"])
    repeats_flags = any(heading.status and count > 1 for heading, count in repeats.items())
    return Layout(sorted(columns.values()), shared, repeats_flags=repeats_flags)


def _is_term(heading: Heading) -> bool:
    return heading.role == "term" and bool(heading.lang) and heading.is_exact


def _pairs_with_target(heading: Heading, headings: Sequence[Heading]) -> bool:
    """Tell whether "term note" stands beside "translation note", and so is the source's."""
    alike = [other for other in headings if other.role == heading.role]
    is_plainest = heading.names_term or not any(other.names_term for other in alike)
    return is_plainest and any(other.side == TARGET for other in alike)


def _best(terms: dict[int, Heading], *, lang: str = "", side: str = "") -> list[int]:
    """Return the places of the headings that name a language, or else a side, most clearly."""
    found = {at: h for at, h in terms.items() if h.lang == lang and (lang or h.side == side)}
    if not lang:
        found = {at: h for at, h in found.items() if h.side or h.names_term}
    exact = [at for at, heading in found.items() if heading.is_exact]
    return exact or (list(found) if len(found) == 1 else [])


def _unnamed_sides(headings: Sequence[Heading]) -> tuple[list[int], list[int]]:
    """Return the source's and the target's columns among those that name no language."""
    terms = {at: h for at, h in enumerate(headings) if h.role == "term"}
    sources = _best(terms, side=SOURCE)
    # A bare "Source" holds references, if another column can hold the terms.
    spelled_out = [at for at in sources if terms[at].names_term]
    first, second = spelled_out or _best(terms) or sources, _best(terms, side=TARGET)
    if not terms:
        languages = {at: h for at, h in enumerate(headings) if h.role == "language"}
        return _best(languages, side=SOURCE), _best(languages, side=TARGET)
    return first, second


def _with_language_columns(headings: list[Heading]) -> Layout | None:
    """Return the layout of a table whose rows name their own languages."""
    tags = {h.side: at for at, h in enumerate(headings) if h.role == "language" and h.is_exact}
    if not tags or any(map(_is_term, headings)) or all(h.role != "term" for h in headings):
        return None
    first, second = _unnamed_sides(headings)
    if first and second and SOURCE in tags and TARGET in tags:
        places = dict.fromkeys(first, SOURCE) | dict.fromkeys(second, TARGET)
        layout = layout_of(headings, places, SOURCE, TARGET)
        for column in layout.terms:
            column.details["language"] = tags[column.lang]
    elif first and not second and "" in tags and any(h.role == "id" for h in headings):
        layout = layout_of(headings, {first[0]: SOURCE}, SOURCE, TARGET)
        own = {role: layout.shared.pop(role) for role in _DETAILS if role in layout.shared}
        for column in layout.terms:
            column.details.update(own, language=tags[""])
    else:
        return None
    return Layout([column._replace(lang="") for column in layout.terms], layout.shared, True)


def looks_like_header(cells: Sequence[str]) -> bool:
    """Tell a header from an entry. "note, nota" is an entry, since both cells mean the same."""
    headings = [read_heading(cell) for cell in cells if cell]
    known = [heading for heading in headings if heading.role and heading.is_exact]
    if len(set(known)) == 1 and len(known) > 1:
        return False
    return len(known) > 1 or (len(headings) > 1 and any(map(_names_terms, known)))


def _names_terms(heading: Heading) -> bool:
    return heading.lang in known_languages() or bool(heading.side and heading.names_term)
