"""The static site, in a browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

import enrichbench
from enrichbench.scorecards.reading import read_card

pytestmark = pytest.mark.browser
NAME = '"><img src=x onerror=alert(1)>'


@pytest.fixture
def site(published, tmp_path):
    card = read_card(next(published.glob("fisher*"))).card
    card.method.label = card.method.summary = card.method.citation = card.method.family = NAME
    card.collections["odd"].figures["observed"]["called"][0] += 1  # Or it shares fisher's row.
    (tmp_path / "card.json").write_text(card.sealed().text())
    enrichbench.leaderboard("halves", cards=tmp_path / "card.json", out=tmp_path / "site")
    return tmp_path / "site"


@pytest.mark.parametrize("width", [1280, 390])
def test_filters_links_and_a_submitted_name(site, width):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, trouble = browser.new_page(viewport={"width": width, "height": 800}), []
        page.on("dialog", lambda x: trouble.append(x))
        page.on("pageerror", lambda x: trouble.append(x))
        page.on("request", lambda x: x.url.endswith(".html") or trouble.append(x.url))
        page.goto((site / "index.html").as_uri())
        assert "For an expression matrix" in page.locator(".answer").first.inner_text()
        page.get_by_label("You have").select_option("a gene list")
        ranked = page.locator("#section-1 tr.keep0:visible td:first-child").all_inner_texts()
        assert set(ranked) == {"fisher", NAME, "control-random"}

        view = page.locator("#section-2 [data-view]:visible")
        names = view.locator("tr.keep0:visible td:first-child")
        assert len(names.all_inner_texts()) == 5 and NAME in names.all_inner_texts()

        page.get_by_label("Needs").select_option("a gene list only")
        assert set(names.all_inner_texts()) == {"fisher", NAME, "control-random"}
        page.get_by_label("Collection").select_option("even")
        assert view.locator(".note").inner_text().startswith("4 datasets")
        assert names.count() == 2 and "the same as" in names.first.inner_text()
        page.get_by_label("Samples ").select_option("no samples")
        assert "No dataset" in view.inner_text()
        page.get_by_label("Collection").select_option("all")
        assert view.locator(".note").inner_text().startswith("1 dataset ")

        for link in (NAME, "← All methods"):
            assert page.evaluate("document.documentElement.scrollWidth") <= width
            page.locator("a:visible", has_text=link).first.click()
            page.wait_for_load_state()
            assert page.locator("h1").inner_text() == (
                NAME if link == NAME else "Which enrichment method?"
            )
            assert page.locator("img:not([src^='data:'])").count() == 0
        assert trouble == []
