import pytest

from cotrans.evaluate.matching import same_term


@pytest.mark.parametrize(
    ("first", "second", "is_same"),
    [
        ("Planificación del desarrollo", "planificacion de desarrollo", True),
        ("luces rojas", "Luz roja", True),
        ("socio-económico", "socio económico", True),
        ("gestión de residuos", "gestión por residuos", False),
        ("niña", "niño", False),
        ("año", "ano", False),
        ("una casa", "casa", False),
    ],
)
def test_terms_may_differ_only_in_accents_hyphens_definite_articles_and_number(
    first, second, is_same
):
    assert same_term(first, second, "es") == is_same
