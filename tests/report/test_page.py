"""The page as a real browser shows it."""

import base64
import os
import shutil
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright
from scipy import stats


@pytest.fixture(scope="module")
def visit(written):
    """The open page, and the requests and complaints that opening it caused."""
    chromium = shutil.which("chromium")
    if chromium is None:
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("needs chromium on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium)
        page = browser.new_page(viewport={"width": 1000, "height": 800}, offline=True)
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto((written / "report.html").as_uri())
        yield page, requests, complaints
        browser.close()


@pytest.fixture
def page(visit):
    return visit[0]


def test_the_page_loads_nothing_else_and_has_no_script(visit, written):
    page, requests, complaints = visit

    assert [url for url in requests if not url.startswith("data:")] == [
        (written / "report.html").as_uri()
    ]
    assert complaints == []
    assert page.locator("script").count() == 0


def test_the_first_screen_names_the_winner_and_tests_its_lead(page, study):
    folds = study.fold_decomposition().query("dataset == 'labor'")
    losses = folds.pivot(index=["run", "fold"], columns="method", values="L")
    winner = losses.mean().idxmin()
    lead = losses["base"] - losses[winner]
    t = lead.mean() / np.sqrt((1 / 6 + 1 / 2) * lead.var())  # Six folds, each of a third.

    headline = page.locator(".headline").first

    assert headline.bounding_box()["y"] < 400
    assert headline.inner_text().startswith(
        f"On labor, {winner} has the lowest error, {losses[winner].mean():.2f}%, "
        f"against {losses['base'].mean():.2f}% for the lone model."
    )
    assert f"p = {2 * stats.t.sf(t, 5):.3f}" in page.locator(".headline + p").first.inner_text()


def test_every_figure_is_drawn_and_has_a_caption(page):
    figures = page.eval_on_selector_all(
        "figure:has(img)",
        "all => all.map(f => [f.querySelector('img').naturalWidth, f.innerText.trim()])",
    )

    assert len(figures) >= 15
    for number, (width, caption) in enumerate(figures, 1):
        assert width > 400
        assert caption.startswith(f"Figure {number}. ")


def test_every_link_leads_somewhere(page):
    targets = page.eval_on_selector_all(
        "a", "all => all.map(a => document.querySelectorAll(a.getAttribute('href')).length)"
    )

    assert set(targets) == {1}


def test_a_folded_table_opens_on_a_click(page):
    table = page.locator("#tests table")
    assert not table.is_visible()

    page.get_by_text("Every pair of schemes").click()

    assert table.is_visible()
    assert table.locator("tbody tr").count() == 2 * 3


def test_a_link_to_a_folded_table_opens_it(page):
    page.goto(f"{page.url}#configurations")

    expect(page.locator("#configurations table")).to_be_visible(timeout=30_000)


def test_the_page_fits_a_phone(page):
    page.set_viewport_size({"width": 380, "height": 700})
    width = page.evaluate("document.documentElement.scrollWidth")
    page.set_viewport_size({"width": 1000, "height": 800})

    assert width == 380


def test_names_stay_text_in_the_page(page, awkward):
    cells = page.locator("td").all_text_contents()

    assert page.title() == f"Ensembles on labor and {awkward['dataset']}"
    assert set(awkward.values()) <= set(cells)
    assert page.locator("i, h1 b, .headline b").count() == 0


def test_names_stay_text_in_titles_and_legends(page, awkward):
    source = page.locator("#error-curves img").get_attribute("src")
    svg = ElementTree.fromstring(base64.b64decode(source.partition(",")[2]))

    texts = {element.text for element in svg.findall(".//{*}text")}

    assert {awkward["dataset"], awkward["scheme"]} <= texts
