"""Draw a sketch or a difference as SVG."""

from math import cos, pi, sin, sqrt
from xml.etree.ElementTree import Element, SubElement, tostring

from cotrans.errors import CotransError
from cotrans.formats.tabular.writers import plain
from cotrans.lookup.sketch import Group, Sketch
from cotrans.lookup.sketch.difference import Difference

WIDTH, MARGIN = 960, 24
INK, FAINT, RULE = "#182026", "#5b666e", "#dfe3e6"
COLOURS = ("#0f766e", "#b4500f", "#4f46b5", "#a81c5c", "#4d6f0f", "#1565a8")
# A wheel has room for this many relations, and for this many collocates in each.
SECTORS, SPOKES = len(COLOURS), 8
INNER, OUTER = 120, 290
ROW_HEIGHT, MOST_ROWS, MOST_GROUPS = 22, 12, 4


def picture(answer: object) -> bytes:
    if not isinstance(answer, Sketch | Difference):
        raise CotransError("Only a sketch or a difference has a picture. Export this as a table.")
    drawing = _wheel(answer) if isinstance(answer, Sketch) else _scales(answer)
    return tostring(drawing, encoding="utf-8", xml_declaration=True)


def _wheel(sketch: Sketch) -> Element:
    """Give each relation a sector. A collocate lies nearer the centre the higher its logDice."""
    groups = sorted(sketch.groups, key=lambda group: -group.count)[:SECTORS]
    svg = _canvas(f"Word sketch of {sketch.word.lemma}", WIDTH)
    wheel = _add(svg, "g", transform=f"translate({WIDTH / 2} {WIDTH / 2 + MARGIN})")
    for radius in (INNER, (INNER + OUTER) / 2, OUTER):
        _add(wheel, "circle", r=radius, fill="none", stroke=RULE)
    for place, group in enumerate(groups):
        x, y = MARGIN + place % 3 * 310, MARGIN + place // 3 * ROW_HEIGHT
        _add(svg, "circle", cx=x + 6, cy=y, r=6, fill=COLOURS[place])
        _label(svg, group.heading, x=x + 18, y=y, fill=COLOURS[place])
    _spokes(wheel, groups)
    size = min(28, 300 / len(sketch.word.lemma))
    _label(wheel, sketch.word.lemma, font_size=size, font_weight="bold", text_anchor="middle")
    note = "Nearer the centre: a higher logDice. A larger circle: more occurrences."
    _label(svg, note, x=MARGIN, y=WIDTH - MARGIN, fill=FAINT)
    return svg


def _spokes(wheel: Element, groups: list[Group]) -> None:
    shown = [(at, each) for at, group in enumerate(groups) for each in group.collocations[:SPOKES]]
    scores = [each.logdice for _, each in shown]
    most = max((each.count for _, each in shown), default=1)
    for place, (sector, each) in enumerate(shown):
        # One spoke stays empty between two sectors.
        angle = 2 * pi * (place + sector + 1) / (len(shown) + len(groups)) - pi / 2
        weakness = (max(scores) - each.logdice) / (max(scores) - min(scores) or 1)
        distance, size = INNER + (OUTER - INNER) * weakness, 3 + 11 * sqrt(each.count / most)
        x, y, colour = distance * cos(angle), distance * sin(angle), COLOURS[sector]
        dot = _add(wheel, "circle", cx=x, cy=y, r=size, fill=colour, fill_opacity=0.55)
        _add(dot, "title").text = plain(f"{each.surface}: {each.count:,}")
        side = 1 if cos(angle) >= 0 else -1
        _label(
            wheel,
            each.collocate,
            x=side * (distance + size + 5),
            fill=colour,
            text_anchor="start" if side > 0 else "end",
            transform=f"rotate({angle * 180 / pi + 180 * (side < 0):.1f})",
        )


def _scales(difference: Difference) -> Element:
    """Give each collocate a row, and a place between the two words by its lean."""
    groups, (first, second) = difference.groups[:MOST_GROUPS], difference.words
    rows = sum(min(len(group.contrasts), MOST_ROWS) + 1.5 for group in groups)
    height = ROW_HEIGHT * (rows + 4)
    svg = _canvas(f"{first.lemma} against {second.lemma}", height)
    middle, reach, y = WIDTH / 2, WIDTH / 2 - 240, float(MARGIN + 4)
    for word, side, colour in ((first, -1, COLOURS[0]), (second, 1, COLOURS[1])):
        style = {"font_size": 22, "font_weight": "bold", "text_anchor": "middle"}
        _label(svg, word.lemma, x=middle + side * reach, y=y, fill=colour, **style)
    most = max((sum(each.counts) for group in groups for each in group.contrasts), default=1)
    for group in groups:
        y += 1.5 * ROW_HEIGHT
        _label(svg, group.heading, x=middle, y=y, font_weight="bold", text_anchor="middle")
        # Of a long list, both ends are kept.
        kept = [*group.contrasts]
        del kept[MOST_ROWS // 2 : -MOST_ROWS // 2]
        for each in kept:
            y += ROW_HEIGHT
            x, side = middle - reach * each.lean, -1 if each.lean > 0 else 1
            colour, size = COLOURS[side > 0], 3 + 8 * sqrt(sum(each.counts) / most)
            _add(svg, "line", x1=middle, x2=x, y1=y, y2=y, stroke=RULE, stroke_width=2)
            _add(svg, "circle", cx=x, cy=y, r=size, fill=colour)
            text = f"{each.collocate}  {each.counts[0]:,} : {each.counts[1]:,}"
            anchor = "start" if side > 0 else "end"
            _label(svg, text, x=x + side * (size + 6), y=y, fill=colour, text_anchor=anchor)
    note = "Further out: more typical of that word alone. The figures are the two counts."
    _label(svg, note, x=MARGIN, y=height - MARGIN, fill=FAINT)
    return svg


def _canvas(title: str, height: float) -> Element:
    svg = Element("svg", {"xmlns": "http://www.w3.org/2000/svg", "role": "img", "fill": INK})
    svg.attrib |= {"viewBox": f"0 0 {WIDTH} {height:g}", "width": str(WIDTH)}
    svg.attrib |= {"height": f"{height:g}", "font-family": "sans-serif", "font-size": "14"}
    _add(svg, "title").text = plain(title)
    _add(svg, "rect", width="100%", height="100%", fill="#fff")
    return svg


def _label(parent: Element, text: str, **attributes: object) -> None:
    _add(parent, "text", dy="0.35em", **attributes).text = plain(text)


def _add(parent: Element, tag: str, **attributes: object) -> Element:
    written = {
        name.replace("_", "-"): f"{value:.1f}" if isinstance(value, float) else str(value)
        for name, value in attributes.items()
    }
    return SubElement(parent, tag, written)
