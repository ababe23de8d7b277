"""Choosing a field on the page."""

from playwright.sync_api import expect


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
        page.get_by_role("link", name="Concordance", exact=True).click()
        expect(page.get_by_label("Field")).to_have_value("rivers")
        page.get_by_label("Field").select_option("general")
        expect(page.locator(".kwic mark").first).to_contain_text("bank", ignore_case=True)
    finally:
        model.remove_field("rivers")
