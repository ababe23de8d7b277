import pytest

from cotrans import CotransError
from cotrans.languages import language_code


@pytest.mark.parametrize("typed", [" ES ", "Spanish", "español", "spa", "es-ES", "es_MX", "es-419"])
def test_a_language_is_known_by_its_names(typed):
    assert language_code(typed) == "es"


@pytest.mark.parametrize("typed", ["", "xx", "es-en", "en.example.org"])
def test_anything_else_is_refused(typed):
    with pytest.raises(CotransError, match="Use one of: en, es"):
        language_code(typed)
