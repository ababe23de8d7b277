"""The concordance view in Chromium."""

from urllib.parse import urlencode

from playwright.sync_api import expect

QUERY = '[pos="ADJ"] [pos="NOUN"]'


def expect_lines(page, found):
    marks = [line.text[slice(*line.marks[0])] for line in found.lines]
    expect(page.locator(".kwic mark")).to_have_text(marks)


def test_every_page_can_be_reached(page, model):
    total = model.concordance(QUERY).total
    page.goto(f"/concordance?{urlencode({'word': QUERY})}")
    page.get_by_role("link", name="Last", exact=True).click()
    expect(page.locator(".further")).to_contain_text(f"to {total:,} of {total:,}")
    page.get_by_role("spinbutton", name="Page").fill("3")
    page.keyboard.press("Enter")
    expect_lines(page, model.concordance(QUERY, offset=50, top=25))
    page.get_by_role("link", name="First", exact=True).click()
    expect_lines(page, model.concordance(QUERY, top=25))


def test_filter_sample_and_sort(page, model):
    page.goto(f"/concordance?{urlencode({'word': QUERY, 'offset': 50})}")
    page.get_by_label("Sentence has").fill("of the")
    page.get_by_label("Random sample of").fill("10")
    page.keyboard.press("Enter")
    options = {"containing": "of the", "sample": 10}
    expect_lines(page, model.concordance(QUERY, **options))
    page.get_by_role("link", name="Right", exact=True).click()
    expect_lines(page, model.concordance(QUERY, sort="right", **options))
    page.get_by_role("link", name="Draw again").click()
    expect_lines(page, model.concordance(QUERY, sort="right", seed=1, **options))
    page.get_by_label("Sentence has").fill("zzzz")
    page.keyboard.press("Enter")
    expect(page.get_by_text("No sentence passes the filter.")).to_be_visible()


def test_a_phrase_leads_to_its_pair(page):
    page.goto("/concordance?word=heavy+rain")
    page.get_by_role("link", name="heavy + rain").click()
    expect(page.locator(".word")).to_have_text("heavy + rain")
