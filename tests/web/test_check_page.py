from playwright.sync_api import expect

DRAFT = "😀 <b>Ayer</b> cayó una lluvia intensa. Hicieron una decisión.\n\nAbrió la fila."


def test_doubtful_places_are_underlined_and_lead_to_their_evidence(page, model):
    model.glossary().save([("file", "archivo")])
    model.glossary().save([("file", "fila")], status="forbidden")
    page.goto("/check?lang=es")
    page.get_by_label("Draft").fill(DRAFT)
    page.get_by_role("button", name="Check").click()
    expect(page.locator(".doubtful")).to_have_text(["Hicieron una decisión", "la fila"])
    expect(page.locator(".prose p")).to_have_text(DRAFT.split("\n\n"))
    page.locator(".doubtful").first.click()
    first, second = page.locator(".finding").all()
    expect(first).to_be_focused()
    expect(first.locator("b").first).to_have_text("Tomaron una decisión")
    expect(second.locator("b")).to_have_text("el archivo")
    first.locator("li a").first.click()
    expect(page.locator(".kwic li").first).to_contain_text("decisi")
    page.go_back()
    expect(page.locator(".doubtful")).to_have_count(2)
