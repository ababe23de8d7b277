"""Saving terms in Chromium: no slip may cost a user their work."""

import pytest
from playwright.sync_api import expect

from tests.lookup.stores import DOCUMENT


@pytest.fixture
def saved(model):
    return lambda *direction: dict(model.glossary(*direction).entries())


def find_terms(page):
    page.goto("/terms")
    page.get_by_label("Document").fill(DOCUMENT + "Heavy rain fell. We had heavy rain. " * 2)
    page.get_by_role("button", name="Find terms").click()
    expect(page.get_by_label("Translation of filter", exact=True)).to_be_visible(timeout=120_000)


def row_of(page, term):
    """Return a term's box and its form."""
    box = page.get_by_label(f"Translation of {term}", exact=True)
    return box, page.locator("form").filter(has=box)


def button(within, name):
    return within.get_by_role("button", name=name, exact=True)


def slow_double_click(page, target):
    """The second click comes after the server's answer, on whatever is there by then."""
    target.scroll_into_view_if_needed()
    area = target.bounding_box()
    page.mouse.move(area["x"] + area["width"] / 2, area["y"] + area["height"] / 2)
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        page.wait_for_timeout(400)


def add(page, term, translation):
    page.get_by_label("New term").fill(term)
    page.get_by_label("Its translation").fill(translation)
    button(page, "Add").click()


def test_a_double_click_saves_once_and_removes_once(page, model, saved):
    find_terms(page)
    box, form = row_of(page, "heat pump")
    box.fill("bomba térmica")
    slow_double_click(page, button(form, "Save"))
    expect(button(form, "✓ Saved")).to_be_visible()
    assert (saved(), model.glossary().revision()) == ({"heat pump": "bomba térmica"}, 1)
    model.glossary().save([("valve", "válvula")])
    page.goto("/glossary")
    slow_double_click(page, button(page, "Remove heat pump"))
    expect(page.locator(".word")).to_have_text("1 term")
    assert saved() == {"valve": "válvula"}


def test_accepting_in_a_second_tab_is_a_conflict(page, saved):
    find_terms(page)
    other = page.context.new_page()
    other.goto("/glossary")
    add(other, "heavy rain", "aguacero")
    expect(other.locator(".word")).to_have_text("1 term")
    box, form = row_of(page, "heavy rain")
    proposed = box.input_value()
    button(form, "Accept").click()
    versions = ["heavy rain = aguacero", f"heavy rain = {proposed}"]
    expect(form.get_by_role("alert").locator("dd")).to_contain_text(versions)
    assert saved() == {"heavy rain": "aguacero"}
    button(form, "Replace with mine").click()
    expect(button(form, "✓ Saved")).to_be_visible()
    # The other tab's row is now the stale one.
    box, form = row_of(other, "heavy rain")
    box.fill("chaparrón")
    box.press("Enter")
    button(form, "Leave it as it is").click()
    expect(box).to_have_value(proposed)
    assert saved() == {"heavy rain": proposed}


def test_typing_in_the_glossary_is_kept(page, model, saved):
    model.glossary().save([("coil", "rollo"), ("fan", "abanico")])
    page.goto("/glossary")
    (coil, _), (fan, _) = row_of(page, "coil"), row_of(page, "fan")
    coil.fill("bobina")
    fan.fill("ventilador")
    add(page, "valve", "válvula")
    expect(page.locator(".word")).to_have_text("3 terms")
    page.get_by_label("Filter").fill("VALVULA")
    expect(page.locator(".concept")).to_have_count(1)
    page.get_by_label("Filter").fill("")
    expect(coil).to_have_value("bobina")
    page.get_by_label("Term coil").fill("copper coil")
    coil.press("Enter")
    expect(page.get_by_label("Translation of copper coil")).to_be_visible()
    page.reload()
    expect(fan).to_have_value("ventilador")
    assert saved() == {"copper coil": "bobina", "fan": "abanico", "valve": "válvula"}


def test_typing_in_document_terms_is_kept(page, saved):
    find_terms(page)
    box, _ = row_of(page, "heat pump")
    box.fill("bomba térmica")
    page.get_by_role("link", name="200").click()
    expect(page.get_by_role("link", name="200")).to_have_attribute("aria-current", "true")
    page.get_by_role("link", name="heavy rain", exact=True).click()
    expect(page.locator(".candidate").first).to_be_visible()
    page.go_back()
    expect(box).to_have_value("bomba térmica")
    with page.expect_download() as download:
        button(page, "CSV").click()
    assert '"heat pump","bomba térmica"' in download.value.path().read_text("utf-8")
    assert saved() == {}


def test_adding_a_term_that_exists_asks_first(page, model, saved):
    model.glossary().save([("coil", "bobina")])
    page.goto("/glossary")
    add(page, "coil", "rollo")
    expect(page.get_by_role("alert").locator("dd")).to_have_text(["coil = bobina", "coil = rollo"])
    assert saved() == {"coil": "bobina"}
    button(page, "Replace with mine").click()
    expect(row_of(page, "coil")[0]).to_have_value("rollo")


def test_changing_the_direction_takes_the_old_results_away(page, model, saved):
    page.goto("/translate?q=capital")
    expect(page.locator(".candidate h3[lang=es]").first).to_be_visible()
    page.get_by_label("Direction").select_option("es en")
    expect(page.locator(".candidate h3[lang=es]")).to_have_count(0)
    button(page, "Save to glossary").first.click()
    expect(button(page, "✓ Saved")).to_be_visible()
    assert model.glossary().concepts()[0].source_languages == ("es",)


def test_import_with_a_preview_then_page_delete_and_undo(page, model, saved):
    model.glossary().save([("term 00", "corregido")])
    rows = "".join(f"palabra {n:02};DIN;term {n:02}\r\n" for n in range(60))
    content = f"Übersetzung;Source;English\r\n{rows}".encode("cp1252")
    page.goto("/glossary")
    file = {"name": "terms.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("Import a file").set_input_files(file)
    preview = page.get_by_label("Import preview")
    expect(preview.get_by_role("alert")).to_contain_text("no column named es")
    preview.get_by_label("English column").select_option("3")
    preview.get_by_label("Spanish column").select_option("1")
    expect(preview.locator(".totals")).to_have_text("1 in conflict · 59 to add")
    assert len(saved()) == 1
    button(preview, "Import 59 terms").click()
    expect(page.locator(".word")).to_have_text("60 terms")
    button(page, "Next").click()
    expect(page.locator(".concept")).to_have_count(10)
    page.get_by_label("Select this page").check()
    button(page, "Delete 10 selected").click()
    for size in ("50 terms", "60 terms"):
        expect(page.locator(".word")).to_have_text(size)
        button(page, "Undo").click()
    expect(page.locator(".word")).to_have_text("1 term")
    assert saved() == {"term 00": "corregido"}


def test_every_detail_of_an_entry_can_be_edited(page, model):
    model.glossary().save([("file", "archivo")])
    page.goto("/glossary")
    button(page, "Details of file").click()
    page.get_by_label("Part of speech of English term 1").select_option("NOUN")
    button(page, "+ Spanish term").click()
    page.keyboard.type("fila")
    page.get_by_label("Status of Spanish term 2").select_option("forbidden")
    page.get_by_label("Note on Spanish term 2").fill("a false friend")
    button(page, "Save").click()
    expect(button(page, "✓ Saved")).to_be_visible()
    assert model.glossary().concepts()[0].terms == (
        ("en", "file", "preferred", "NOUN", "", ""),
        ("es", "archivo", "preferred", "", "", ""),
        ("es", "fila", "forbidden", "", "a false friend", ""),
    )
