"""Choosing a field on the page."""

import re

from playwright.sync_api import expect

from tests.lookup.stores import DOCUMENT


def test_a_field_is_chosen_once_and_goes_with_the_links(page, model, tmp_path):
    path = tmp_path / "rivers.txt"
    path.write_text("\n\n".join(f"En {1900 + n} el río tenía una orilla ancha." for n in range(40)))
    model.add_field("rivers", {"es": path})
    try:
        page.goto("/translate?q=bank")
        expect(page.locator(".candidate h3").first).to_have_text("banco")
        page.get_by_label("Field").select_option("rivers")
        expect(page.locator(".candidate h3").first).to_have_text("orilla")
        expect(page.locator(".candidate").first).to_contain_text("40 occurrences in rivers")
        general = page.locator(".candidate", has=page.get_by_role("heading", name="banco"))
        expect(general).to_contain_text("in the general corpus")
        expect(general.get_by_role("link")).to_have_count(0)
        page.get_by_role("link", name="Concordance", exact=True).click()
        expect(page.get_by_label("Field")).to_have_value("rivers")
        page.get_by_label("Field").select_option("general")
        expect(page.locator(".kwic mark").first).to_contain_text("bank", ignore_case=True)
    finally:
        model.remove_field("rivers")


def test_work_in_a_field_is_saved_in_that_fields_termbase_alone(page, model, tmp_path):
    path = tmp_path / "pumps.txt"
    path.write_text(DOCUMENT)
    for name in ("ríos", "mines"):
        model.add_field(name, {"en": path})
    try:
        page.goto("/translate?q=bank&field=ríos")
        page.get_by_role("button", name="Save to glossary").first.click()
        expect(page.get_by_role("status")).to_contain_text("Saved in ríos")

        # With no document, the terms are those of the field's texts.
        page.get_by_role("link", name="Document terms").click()
        box = page.get_by_label("Translation of heat pump")
        box.fill("bomba de calor")
        page.get_by_label("Field").select_option("mines")
        expect(page).to_have_url(re.compile("field=mines"))
        expect(box).not_to_have_value("bomba de calor")
        page.get_by_label("Field").select_option("ríos")
        expect(box).to_have_value("bomba de calor")
        box.press("Enter")
        expect(page.locator(".entry.saved")).to_have_count(1)
        page.reload()
        expect(page.locator(".entry.saved")).to_have_count(1)

        page.get_by_role("link", name="Glossary", exact=True).click()
        page.get_by_role("button", name="Remove bank").click()
        expect(page.locator(".concept")).to_have_count(1)
        page.get_by_role("button", name="Undo").click()
        expect(page.locator(".concept")).to_have_count(2)
        table = {"name": "a.csv", "mimeType": "text/csv", "buffer": b"en,es\nweir,azud\n"}
        page.get_by_label("Import a file").set_input_files(table)
        page.get_by_role("button", name="Import 1 term").click()
        expect(page.locator(".concept")).to_have_count(3)
        with page.expect_download() as saved:
            page.get_by_role("button", name="TBX").click()
        assert saved.value.suggested_filename == "glossary-ríos-en-es.tbx"
        assert b"azud" in saved.value.path().read_bytes()
        for other in ("mines", "general"):
            page.get_by_label("Field").select_option(other)
            expect(page.get_by_text("No entries yet")).to_be_visible()

        saved = [entry.term for entry in model.glossary(field="ríos").entries()]
        assert sorted(saved) == ["bank", "heat pump", "weir"]
        assert model.glossary().entries() == model.glossary(field="mines").entries() == ()
    finally:
        for name in ("ríos", "mines"):
            model.remove_field(name)
