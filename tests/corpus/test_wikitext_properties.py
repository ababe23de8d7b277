import re
import time
import unicodedata

from hypothesis import example, given, settings
from hypothesis import strategies as st

from cotrans.corpus.holes import MARKS
from cotrans.corpus.wikitext import clean_wikitext

MARKUP = """{{ }} { } [[ ]] [ ] | = < > <!-- --> '' ''' ( ) , ; : . * & &# __ - / " a A 1 é
<ref> </ref> <ref/> <table> </table> <nowiki> </nowiki> <sup> <br <math>x</math>
{{x}} {{{ {{small| {{convert|1| {{val| {{coord| {{dts|1| {{#if: [[File:a| [http://a"""
SPACED = [" ", "of ", "\n", "\n\n", "\n{|", "\n|}", "\n|", "\n=", "<b a=", '<ref name="']
PIECES = [*MARKUP.split(), *SPACED, *MARKS]
soup = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)
unit = st.lists(st.sampled_from(PIECES), min_size=1, max_size=3).map("".join)
words = st.lists(st.sampled_from(["owls", "hunt", "ratón", "42"]), min_size=1).map(" ".join)
UNSEEN = ["<ref>{}</ref>", "<!--{}-->", "{{{{Box|a={}}}}}", "[[File:a.png|thumb|{}]]"]
SEEN = ["{{{{nowrap|{}}}}}", "<span class=a>{}</span>", "{{{{lang|fr|{}}}}}", "[[Page|{}]]"]


def wrap(text, layouts):
    for layout in layouts:
        text = layout.format(text)
    return text


@settings(derandomize=True, max_examples=600, deadline=None)
@given(soup, st.sampled_from(["en", "es", "fr"]))
def test_any_text_gives_tidy_paragraphs(wikitext, lang):
    prose = clean_wikitext(wikitext, lang)
    assert unicodedata.is_normalized("NFC", prose)
    assert not re.search(r"[\x00-\x09\x0b-\x1f]|  |\n\n|^ | $", prose, re.M)


@settings(derandomize=True, deadline=None)
@given(words, st.lists(st.sampled_from(SEEN), max_size=8))
def test_wrapped_words_stay(text, layouts):
    assert clean_wikitext(f"Then {wrap(text, layouts)} end.", "en") == f"Then {text} end."


@settings(derandomize=True, deadline=None)
@given(words, st.lists(st.sampled_from(SEEN), max_size=8), st.sampled_from(UNSEEN))
def test_hidden_words_go(text, layouts, hiding):
    wikitext = f"Cats nap.{wrap(text, [*layouts, hiding])} Dogs bark."
    assert clean_wikitext(wikitext, "en") == "Cats nap. Dogs bark."


def cpu_seconds(wikitext):
    start = time.process_time()
    clean_wikitext(wikitext, "en")
    return time.process_time() - start


@settings(derandomize=True, max_examples=80, deadline=None)
@given(st.sampled_from(["", *PIECES]), unit, st.sampled_from(["", "}}", "]]", ")"]))
@example("", "{{small|a ", "}}")
@example("", "<ref>", "")
@example("", "<!--", "")
def test_time_is_linear_in_the_size(start, repeated, closer):
    """Sixteen times the text would take 256 times as long if any pass were quadratic."""
    small, large = (cpu_seconds(start + repeated * n + closer * n) for n in (500, 8000))
    assert large < 64 * small + 0.05
