from functools import cache

from hypothesis import given, settings
from hypothesis import strategies as st

from cotrans.syntax.compiled.lemmatizer import Lemmatizer
from cotrans.syntax.compiled.rules import Annotation
from cotrans.syntax.models import locate_model
from cotrans.syntax.reference import load_pipeline

STEMS = ["", "cas", "Habl", "com", "viv", "piens", "jóven", "lu", "xq", "di", "er"]
ENDINGS = ["", "a", "as", "o", "os", "es", "ces", "ó", "ía", "aron", "ando", "arlo", "ido", "é"]


@cache
def lemmatizers():
    """Return spaCy's pipeline, and our lemmatizer, which takes over a second copy."""
    folder = locate_model("es")
    nlp, other = (load_pipeline(folder, "tok2vec", "parser", "vectors") for _ in range(2))
    return nlp, Lemmatizer({"lemmatizer": other.get_pipe("lemmatizer")}, folder)


@settings(max_examples=500, derandomize=True, deadline=None)
@given(st.sampled_from(STEMS), st.sampled_from(ENDINGS), st.data())
def test_the_shortcuts_give_spacys_lemma(stem, ending, data):
    nlp, ours = lemmatizers()
    pos = data.draw(st.sampled_from(["NOUN", "ADJ", "VERB"]))
    labels = [one.split("|") for one in nlp.get_pipe("morphologizer").labels if f"POS={pos}" in one]
    features = "|".join(one for one in data.draw(st.sampled_from(labels)) if one != f"POS={pos}")
    [token] = nlp.make_doc(stem + ending or "y")
    token.pos_ = pos
    token.set_morph(features)
    expected = nlp.get_pipe("lemmatizer").lemmatize(token)[0]
    assert ours(token.text, Annotation(pos, features, ""), 0) == expected
