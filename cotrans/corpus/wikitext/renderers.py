"""Templates whose text takes more than a pattern: measures, exact values, conditions."""

import re
from collections.abc import Callable
from itertools import takewhile

from cotrans.corpus.holes import SEAM, UNKNOWN

Arguments = dict[str, str]
"""The arguments that are not empty. Unnamed ones are "1", "2" and so on."""

_RAISED = str.maketrans("0123456789-−+", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻⁻⁺")
_AMOUNT = re.compile(r"[-−+]?[\d.,]*\d[\d.,/+e½¼¾ ]*")
_RANGES = {"-": "–", "–": "–", "&ndash;": "–", "x": " × ", "×": " × ", "+/-": " ± ", ",": ", "}
_SCALES = {"e3": "thousand ", "e6": "million ", "e9": "billion ", "e12": "trillion "}
_UNITS = {
    "C": "°C",
    "F": "°F",
    "C-change": "°C",
    "F-change": "°F",
    "acre": "acres",
    "kph": "km/h",
    "kmh": "km/h",
    "kn": "knots",
    "LT": "long tons",
    "ST": "short tons",
    "MT": "t",
    "oilbbl": "barrels",
    "USgal": "US gal",
    "impgal": "imp gal",
}
_ROMAN = {"X": 10, "IX": 9, "V": 5, "IV": 4, "I": 1}


def unnamed(arguments: Arguments) -> list[str]:
    return [value for name, value in arguments.items() if name.isdecimal()]


def raised(text: str) -> str:
    """Write a power in superscript digits; other text, such as "th", stays as it is."""
    return text.translate(_RAISED) if re.fullmatch(r"[-−+]?\d+", text) else text


def roman(text: str) -> str:
    """Write a century in Roman numerals."""
    if not (text.isdecimal() and len(text) <= 2):
        return text.upper()
    rest, written = int(text), ""
    for letters, value in _ROMAN.items():
        times, rest = divmod(rest, value)
        written += letters * times
    return written


def _convert(arguments: Arguments) -> str:
    """Show the measure as it was given: "5|to|7|km|mi" is "5 to 7 km", "6|ft|2|in" stays whole."""
    values = unnamed(arguments)
    if len(values) < 2:
        return "".join(values) or UNKNOWN
    text, place = [values[0]], 1
    while place + 2 < len(values) and _AMOUNT.fullmatch(values[place + 1]):
        link = values[place].removesuffix("(-)")
        text += [_RANGES.get(link) or f" {_unit(link)} ", values[place + 1]]
        place += 2
    return f"{''.join(text)} {_unit(values[place])}"


def _unit(code: str) -> str:
    scale, code = re.fullmatch(r"(?s)(e(?:3|6|9|12)(?=\D))?(.*)", code).groups()  # type: ignore[union-attr]
    symbol = re.sub(r"^(sq|cu)(?=(?:mi|ft|yd|in|km|m)\b)", r"\1 ", _UNITS.get(code, code))
    return _SCALES.get(scale, "") + re.sub(r"(?<=m)[23]\b", lambda n: raised(n[0]), symbol)


def _quantity(arguments: Arguments) -> str:
    """Show a number and its units, each of which may be followed by its power."""
    number, *units = unnamed(arguments) or [UNKNOWN]
    if "e" in arguments:
        number += f"×10{raised(arguments['e'])}"
    for previous, unit in zip(["", *units], units, strict=False):
        is_power = previous and re.fullmatch(r"-?[1-4]", unit) and previous.isalpha()
        number += raised(unit) if is_power else f" {unit}"
    return number


def _value(arguments: Arguments) -> str:
    number, *errors = unnamed(arguments) or [UNKNOWN]
    if len(errors) == 1:
        number += errors[0] if errors[0].startswith("(") else f"±{errors[0]}"
    if "e" in arguments:
        number += f"×10{raised(arguments['e'])}"
    unit = arguments.get("u") or arguments.get("ul", "")
    per = arguments.get("up") or arguments.get("upl")
    return f"{number} {_unit(unit)}{f'/{per}' if per else ''}".rstrip()


def _height(arguments: Arguments) -> str:
    units = ("m", "cm", "ft", "in", "kg", "st", "lb")
    return " ".join(f"{arguments[unit]} {unit}" for unit in units if unit in arguments) or UNKNOWN


def _coordinates(arguments: Arguments) -> str:
    if arguments.get("display", "").lower() in ("t", "title"):
        return SEAM
    parts = list(takewhile(lambda part: ":" not in part, unnamed(arguments)))
    if len(parts) == 2:
        return ", ".join(parts)
    text, marks = "", iter("°′″")
    for part in parts:
        if part.isalpha():
            text, marks = f"{text}{part} ", iter("°′″")
        else:
            text += part + next(marks, "")
    return text.strip() or UNKNOWN


def _if_equal(arguments: Arguments) -> str:
    return arguments.get("3" if arguments.get("1") == arguments.get("2") else "4", SEAM)


def _switch(arguments: Arguments) -> str:
    case = arguments.get("1", "").lower()
    return arguments.get(case) or arguments.get("#default") or arguments.get("2", UNKNOWN)


RENDERERS: dict[str, Callable[[Arguments], str]] = {
    "convert": _convert,
    "quantity": _quantity,
    "value": _value,
    "height": _height,
    "coordinates": _coordinates,
    "if_equal": _if_equal,
    "switch": _switch,
}
