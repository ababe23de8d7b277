import copy

import pytest

from cotrans import CotransError
from cotrans.languages import describe, known_languages, language_code
from cotrans.languages.schema import check_description


@pytest.mark.parametrize("typed", [" ES ", "Spanish", "español", "spa", "es-ES", "es_MX", "es-419"])
def test_a_language_is_known_by_its_names(typed):
    assert language_code(typed) == "es"


@pytest.mark.parametrize("typed", ["", "xx", "es-en", "en.example.org"])
def test_anything_else_is_refused(typed):
    with pytest.raises(CotransError, match="Use one of: en, es"):
        language_code(typed)


@pytest.mark.parametrize("lang", known_languages())
@pytest.mark.parametrize(
    ("section", "key", "value"),
    [("vectors", "link", []), ("syntax", "articles", "the"), ("syntax", "vowel_sound", "[a")],
)
def test_a_description_fits_the_schema_until_it_is_mistyped(monkeypatch, lang, section, key, value):
    check_description(lang)
    mistyped = copy.deepcopy(describe(lang))
    mistyped[section][key] = value
    monkeypatch.setattr("cotrans.languages.schema.describe", lambda lang: mistyped)
    with pytest.raises(CotransError, match=f"{lang}.toml .* {section}.{key}: "):
        check_description(lang)
