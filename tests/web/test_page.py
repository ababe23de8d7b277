"""The page in Chromium, which must be on PATH."""

import re
from urllib.parse import urlencode

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect
from translate.storage import tbx

from tests.lookup.stores import DOCUMENT, common_triples, without_model
from tests.web.serving import serving

MARKUP = "<img src=x onerror=alert(1)><b>bold</b>"
VIEWS = {
    "translate?q=city": ".candidate",
    "sketch?word=city": ".collocations",
    "bilingual?word=city": ".sides mark",
    "difference?word=city&other=river": ".contrasts",
    "thesaurus?word=city": ".neighbours",
    "concordance?word=city": ".kwic mark",
    "sketch?word=city&show=picture": ".picture",
    "glossary": ".new-entry",
    "terms": "textarea",
    "check": "textarea",
}


def type_and_enter(page, text):
    page.keyboard.type(text)
    page.keyboard.press("Enter")


def tab_to(page, target):
    expect(target).to_be_visible()
    for _ in range(40):
        if target.evaluate("node => node === document.activeElement"):
            return
        page.keyboard.press("Tab")
    pytest.fail("The Tab key does not reach it.")


def test_translate_by_keyboard_then_go_back_and_reload(page, model, demo_store):
    phrase = common_triples(demo_store, "amod")[0]["surface"]
    answers = [found.text for found in model.translate(phrase).candidates]
    page.goto("/")
    expect(page.get_by_role("heading", name="Type an expression")).to_be_visible()
    expect(page.get_by_label("Expression")).to_be_focused()
    type_and_enter(page, phrase)
    expect(page.locator(".candidate h3")).to_have_text(answers)
    expect(page.locator(".reasons dt").first).to_be_visible()
    page.reload()
    expect(page.locator(".candidate h3")).to_have_text(answers)
    page.go_back()
    expect(page.get_by_role("heading", name="Type an expression")).to_be_visible()


def test_from_a_sketch_to_a_concordance_to_an_article_by_keyboard(page, model):
    page.goto("/sketch?word=river")
    expect(page.locator(".word")).to_have_text("river")
    page.keyboard.press("/")
    type_and_enter(page, "city")
    expect(page.locator(".word")).to_have_text("city")
    tab_to(page, page.get_by_role("link", name="Frequency"))
    page.keyboard.press("Enter")
    expect(page.get_by_role("link", name="Frequency")).to_have_attribute("aria-current", "true")
    group = model.sketch("city", sort="count", groups=9).groups[0]
    shown = page.locator(".collocations").first.locator(".collocate")
    expect(shown).to_have_text([found.collocate for found in group.collocations])
    tab_to(page, shown.first)
    page.keyboard.press("Enter")
    expect(page.locator(".word")).to_have_text(f"city + {group.collocations[0].collocate}")
    sentence = page.locator(".kwic li").first.get_attribute("title")
    tab_to(page, page.locator(".kwic .source").first)
    page.keyboard.press("Enter")
    expect(page.locator(".prose .current")).to_have_text(sentence)


def test_from_the_thesaurus_to_a_difference(page, model):
    nearest = model.similar("city").neighbours[0].lemma
    page.goto("/thesaurus?word=city")
    page.get_by_role("link", name="Compare").first.click()
    expect(page.locator(".word")).to_have_text(["city", nearest])


def test_correct_a_term_export_it_and_translate_with_it(page, model):
    page.goto("/terms")
    page.get_by_label("Document").fill(DOCUMENT)
    page.get_by_role("button", name="Find terms").click()
    box = page.get_by_label("Translation of heat pump")
    box.fill("bomba térmica", timeout=120_000)
    box.press("Enter")
    expect(page.get_by_role("button", name="Saved")).to_have_count(1)
    page.reload()
    expect(box).to_have_value("bomba térmica")
    page.get_by_role("link", name="Glossary").click()
    expect(page.locator(".word")).to_have_text("1 term")
    with page.expect_download() as download:
        page.get_by_role("button", name="TBX").click()
    (unit,) = tbx.tbxfile.parsestring(download.value.path().read_bytes()).units
    assert (unit.source, unit.target) == ("heat pump", "bomba térmica")
    page.get_by_role("link", name="Look up heat pump").click()
    expect(page.locator(".candidate h3").first).to_have_text("bomba térmica")
    page.go_back()
    page.get_by_role("button", name="Remove").click()
    expect(page.get_by_role("status")).to_have_text("Removed: heat pump")
    expect(page.locator(".word")).to_have_text("0 terms")
    assert model.glossary().entries() == ()


def test_uploaded_files_give_terms_and_a_bad_one_is_named(page):
    page.goto("/terms")
    contents = {"a.md": DOCUMENT.replace("heat pump", "*heat* pump"), "cut.pdf": "%PDF-1.4"}
    page.get_by_label("Upload files").set_input_files(
        [{"name": name, "mimeType": "", "buffer": text.encode()} for name, text in contents.items()]
    )
    expect(page.get_by_label("Translation of heat pump")).to_be_visible(timeout=120_000)
    expect(page.locator("#results")).to_contain_text("cut.pdf is not a whole PDF")


def test_text_stays_text(page, model):
    model.glossary().save([(MARKUP, MARKUP)])
    page.goto("/glossary")
    expect(page.get_by_label("Translation of")).to_have_value(MARKUP)
    for view in (
        "glossary",
        f"translate?{urlencode({'q': MARKUP})}",
        f"sketch?{urlencode({'word': MARKUP})}",
    ):
        page.goto(f"/{view}")
        expect(page.locator("#results")).to_contain_text(MARKUP)
        expect(page.locator("main img, main b:text('bold')")).to_have_count(0)
    # Corpus sentences and documents take the same way to the screen.
    page.goto("/terms")
    page.get_by_label("Document").fill(f"😀 {MARKUP} {DOCUMENT}")
    page.get_by_role("button", name="Find terms").click()
    quote = page.get_by_role("row").filter(has=page.get_by_label("Translation of copper coil"))
    expect(quote.locator("mark")).to_have_text(["copper", "coil"])
    expect(page.locator("main img")).to_have_count(0)


def test_every_view_fits_a_phone_and_names_its_controls(page, model):
    model.glossary().save([("wind turbine", "aerogenerador")])
    page.set_viewport_size({"width": 360, "height": 740})
    unnamed = "nodes => nodes.filter(n => !n.labels.length && !n.ariaLabel).length"
    for view, result in VIEWS.items():
        page.goto(f"/{view}")
        expect(page.locator(result).first).to_be_visible()
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, view
        assert page.locator("input, select, textarea").evaluate_all(unnamed) == 0, view


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_no_view_breaks_an_accessibility_rule(page, scheme):
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    for view, result in VIEWS.items():
        page.goto(f"/{view}")
        expect(page.locator(result).first).to_be_visible()
        expect(page.locator("#results")).to_have_css("opacity", "1")
        found = Axe().run(page)
        assert not found.violations_count, view + found.generate_report()


def test_the_menu_keeps_the_direction_and_the_word(page):
    page.goto("/translate?q=city")
    page.get_by_role("link", name="occurrences").first.click()
    expect(page.get_by_label("Language")).to_have_value("es")
    page.get_by_role("link", name="Word sketch").click()
    expect(page.locator(".collocations").first).to_be_visible()
    page.get_by_role("link", name="Translate", exact=True).click()
    expect(page.get_by_label("Direction")).to_have_value("en es")
    expect(page.get_by_label("Expression")).to_have_value("city")
    page.get_by_label("Direction").select_option("es en")
    expect(page.locator("#results")).not_to_contain_text("ciudad")


def test_the_caret_and_the_scroll_position_stay(page):
    page.set_viewport_size({"width": 1280, "height": 400})
    page.goto("/sketch")
    page.get_by_label("Word", exact=True).fill("city")
    page.keyboard.press("Enter")
    expect(page.locator(".word")).to_have_text("city")
    assert page.evaluate("document.activeElement.selectionStart") == len("city")
    link = page.locator(".collocate").last
    link.scroll_into_view_if_needed()
    before = page.evaluate("scrollY")
    link.click()
    expect(page.locator(".kwic")).to_be_visible()
    page.go_back()
    expect(link).to_be_in_viewport()
    assert page.evaluate("scrollY") == before > 0


def test_a_part_of_speech_stays_with_its_word(page):
    page.goto("/sketch?word=use")
    page.get_by_label("Part of speech").select_option("NOUN")
    expect(page.locator(".about")).to_contain_text("noun")
    page.get_by_role("link", name="Thesaurus").click()
    expect(page.locator(".neighbours")).to_be_visible()
    expect(page.locator(".about")).to_contain_text("noun")
    page.get_by_label("Word", exact=True).fill("large")
    page.keyboard.press("Enter")
    expect(page.locator(".about")).to_contain_text("adjective")


@pytest.mark.parametrize("view", ["translate?q", "thesaurus?word", "bilingual?word"])
def test_one_click_corrects_a_word(page, view):
    page.goto(f"/{view}=cityy")
    page.get_by_role("link", name="city", exact=True).click()
    expect(page.locator(".word")).to_have_text("city")


def test_a_table_is_copied_and_saved(page, model):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto("/difference?word=city&other=river")
    found = model.difference("city", "river", groups=10, top=12)
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("status")).to_contain_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert copied == model.export_answer("tsv", found).decode()
    with page.expect_download() as download:
        page.get_by_role("button", name="SVG").click()
    assert download.value.path().read_bytes() == model.export_answer("svg", found)
    assert page.locator(".contrasts tbody tr").first.inner_text().count("\t") == 4


def test_an_article_opens_at_the_sentence_that_was_clicked(page):
    start = "The same long opening words stand at the start of both these sentences, "
    article = {"title": "T", "sentences": [f"{start}first.", f"{start}second."]}
    page.route("**/api/article?*", lambda route: route.fulfill(json=article))
    page.goto("/sketch")
    link = "async line => (await import('/static/parts.js')).articleLink(line, 'en').href"
    page.goto(page.evaluate(link, {"article": "a", "title": "T", "text": f"{start}second."}))
    expect(page.locator(".current")).to_have_text(f"{start}second.")


def test_a_store_that_cannot_be_read_says_so(page, demo_store, tmp_path):
    store = without_model(demo_store, tmp_path)
    with serving(store) as address:
        page.goto(f"{address}/sketch?word=city")
        expect(page.locator(".word")).to_have_text("city")
        (store / "manifest.json").write_text("{")
        page.wait_for_timeout(1100)
        page.goto(f"{address}/translate?q=city")
        expect(page.get_by_role("alert")).to_contain_text("not a cotrans manifest")
        expect(page.get_by_role("alert")).not_to_contain_text("--store")


def test_error_states(page):
    page.goto("/sketch?word=cityy")
    expect(page.get_by_role("heading", name="Nothing found")).to_be_visible()
    page.get_by_role("link", name="city", exact=True).click()
    expect(page.locator(".word")).to_have_text("city")
    page.goto("/sketch?word=city&lang=xx")
    expect(page.get_by_role("alert")).to_contain_text("Unknown language")


def test_a_store_without_a_model_and_a_server_that_stops(page, demo_store, tmp_path):
    with serving(without_model(demo_store, tmp_path)) as address:
        page.goto(f"{address}/?word=city")
        expect(page.locator(".collocations").first).to_be_visible()
        page.get_by_role("link", name="Translate").click()
        expect(page.get_by_role("heading", name="No model yet")).to_be_visible()
    page.go_back()
    expect(page.get_by_role("alert")).to_contain_text(re.compile("does not answer"))
