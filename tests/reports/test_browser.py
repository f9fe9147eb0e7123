"""Each kind of page in Chromium, which can resolve no name."""

import shutil

import pandas as pd
import pytest

pytestmark = pytest.mark.browser
SCRIPT = "<script>alert(1)</script>"
OFFLINE = ["--host-resolver-rules=MAP * ~NOTFOUND", "--disable-background-networking"]


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)


@pytest.fixture
def visit(browser):
    """Opens a folder's page, and fails the test on any error, dialog or request that follows."""
    pages, events = [], []

    def open_page(folder, **options):
        address, page = (folder / "report.html").as_uri(), browser.new_page(**options)

        def requested(request):
            if request.url != address and not request.url.startswith("data:"):
                events.append(request.url)

        page.set_default_timeout(120_000)
        page.on("request", requested)
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda x: events.append(x))
        page.on("dialog", lambda dialog: (events.append(dialog.message), dialog.dismiss()))
        page.goto(address)
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert events == []


def column(table, index):
    cells = table.locator("tbody").first.locator(f"td:nth-child({index + 1})")
    return cells.evaluate_all("cells => cells.map(cell => cell.firstChild.textContent)")


@pytest.mark.parametrize("kind", ["run", "evaluate", "analyze", "simulate", "normality", "relate"])
def test_page_is_whole_and_fits_a_phone(kind, request, visit):
    folder = request.getfixturevalue(f"{kind}_folder")
    page = visit(folder, viewport={"width": 390, "height": 800})
    assert "could not be made" not in page.content()
    assert page.locator(".answer li").count()
    widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert len(widths) == len(list(folder.glob("figures/*.svg"))) > 0
    assert min(widths) > 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    links = "[...document.querySelectorAll('a[href^=\"#\"]')].map(link => link.hash.slice(1))"
    assert page.evaluate(f"{links}.filter(id => !document.getElementById(id))") == []
    assert page.evaluate("document.scripts.length") == 1
    if kind != "simulate":
        assert page.locator("td, .answer li", has_text=SCRIPT).first.is_visible()


def test_sorting_goes_both_ways_and_keeps_controls_apart(run_folder, visit):
    table = visit(run_folder).locator("section:has(> h2:text-is('Leaderboard')) table").first
    index = table.locator("thead th").all_inner_texts().index("CPU seconds")
    before = list(map(float, column(table, index)))
    assert sorted(before) != before != sorted(before, reverse=True)
    for descending in (True, False):
        table.locator("thead th").nth(index).click()
        assert list(map(float, column(table, index))) == sorted(before, reverse=descending)
        controls = table.locator("td:first-child").all_inner_texts()[-2:]
        assert set(controls) == {"blind", "links[one,rewired=true]"}


def test_links_open_a_methods_log_and_a_pathways_details(run_folder, visit):
    page = visit(run_folder)
    log = page.locator("pre", has_text=f"log {SCRIPT}")
    assert not log.is_visible()
    page.locator("tr.family a", has_text="frac").click()
    log.wait_for()
    link = page.locator("a[href^='#gene_set']", has_text=SCRIPT)
    details = page.locator(link.get_attribute("href")).locator("table")
    assert not details.is_visible()
    link.click()
    details.wait_for()
    assert "links[one]" in details.inner_text()


def test_tables_can_be_read_without_javascript(run_folder, visit):
    page = visit(run_folder, java_script_enabled=False)
    assert page.locator("tr.family").count() == 9
    assert "graph\N{NO-BREAK SPACE}†" in page.locator("tr.family.focus").inner_text()


def listed_sets(page):
    return page.locator("tr.set .opener").all_inner_texts()


def test_the_first_screen_has_the_findings_and_their_figure(contrasts_folder, visit):
    page = visit(contrasts_folder, viewport={"width": 1280, "height": 800})
    for part in (page.locator(".findings li").first, page.locator("img").first):
        box = part.bounding_box()
        assert box["y"] + box["height"] < 800


def test_every_tested_set_can_be_searched_filtered_and_sorted(contrasts_folder, visit):
    page = visit(contrasts_folder)
    assert "50 of 152 rows" in page.get_by_role("status").inner_text()
    page.get_by_text("Show more").click()
    assert len(listed_sets(page)) == 152
    page.get_by_role("searchbox").fill("SET69")
    assert listed_sets(page) == ["set69"] * 2
    page.get_by_role("searchbox").fill("script alert")
    assert listed_sets(page) == [SCRIPT] * 2
    page.get_by_role("searchbox").fill("")
    page.locator("select[name=contrast]").select_option("low vs none")
    page.locator("select[name=collection]").select_option("theirs")
    assert listed_sets(page) == ["R-HSA-109581", "hsa04110"]
    page.locator(".explorer th", has_text="Size").click()
    assert listed_sets(page) == ["hsa04110", "R-HSA-109581"]
    links = page.locator("tr.set a").evaluate_all("links => links.map(link => link.href)")
    assert links == [
        "https://www.kegg.jp/pathway/hsa04110",
        "https://reactome.org/content/detail/R-HSA-109581",
    ]


def test_a_finding_leads_to_its_sets_and_a_set_opens_to_its_genes(contrasts_folder, visit):
    page = visit(contrasts_folder)
    page.locator(".findings li", has_text="raised").first.get_by_role("link").click()
    assert listed_sets(page) == ["raised", "GO:0006955"]
    page.locator(".opener").last.click()
    genes = page.locator("tr.details table")
    genes.wait_for()
    names, changes = column(genes, 0), column(genes, 1)
    assert set(names[:20]) == {f"g{n}" for n in range(20)} and len(names) == 30
    table = pd.read_csv(contrasts_folder / "tables/genes.tsv", sep="\t").drop_duplicates("gene")
    expected = table.set_index("gene").loc[names, "effect"]
    assert list(map(float, changes)) == pytest.approx(list(expected), abs=0.011)
    page.locator(".opener").last.click()
    assert not genes.count()
