"""The page, in a real browser."""

import copy
import pickle
from itertools import combinations

import pytest
from playwright.sync_api import expect

import relweave
from support.documents import AWKWARD, AWKWARD_NAMES, FLAT, NESTED, document, write_documents


@pytest.fixture
def show(browser, command, tmp_path):
    page = browser.new_page(viewport={"width": 1100, "height": 700})
    faults = []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: request.url.startswith(("file:", "data:")) or faults.append(request.url))

    def opened(documents, *options):
        command("view", write_documents(tmp_path / "data.jsonl", documents), "--out", tmp_path / "page.html", *options)
        page.goto((tmp_path / "page.html").as_uri())
        return page

    yield opened
    page.close()
    assert faults == []


def scored(one, *scores):
    return one | {"relations": [link | {"score": score} for link, score in zip(one["relations"], scores, strict=True)]}


def test_filters_narrow_the_documents_and_the_graph(show):
    page = show([scored(FLAT[0], 0.3), scored(FLAT[1], 0.9, 0.8), *FLAT[2:], NESTED])
    ids, arcs = page.locator("#documents h3"), page.locator("#documents .arc")
    expect(arcs).to_have_count(8)
    page.get_by_label("Relation type").select_option("born_in")
    expect(ids).to_have_text(["ada", "curie", "beatles"])
    page.locator("#score").fill("0.5")
    expect(ids).to_have_text(["curie", "beatles"])
    page.get_by_label("Search").fill("marie  CURIE")
    expect(arcs).to_have_count(1)
    page.get_by_label("Relation type").select_option("")
    page.get_by_role("button", name="Graph").click()
    expect(page.locator("#graph-note")).to_contain_text("2 edges")
    page.get_by_label("Entity type").select_option("Place")
    expect(page.locator("#evidence button")).to_have_text(["Marie Curie → born_in → Warsaw"])


def test_an_edge_leads_to_its_evidence(show):
    page = show([FLAT[0], FLAT[0] | {"id": "again"}])
    page.get_by_role("button", name="Graph").click()
    page.wait_for_function("() => network.physics.options.enabled === false")
    middle = page.evaluate("network.canvasToDOM(network.body.edges[0].edgeType.getPoint(0.5))")
    page.locator("#canvas").click(position=middle)
    expect(page.locator("#evidence h3")).to_have_text(["ada", "again"])


def test_markup_stays_text(show, tmp_path):
    page = show([AWKWARD], "--gold", write_documents(tmp_path / "gold.jsonl", [AWKWARD]))
    expect(page.locator("#documents h3")).to_have_text(AWKWARD["id"])
    expect(page.locator("#documents li").first).to_contain_text(AWKWARD_NAMES[0])
    assert "".join(page.locator(".word").all_text_contents()) == AWKWARD["text"].replace("\x07", " ")
    page.get_by_role("button", name="Graph").click()
    page.locator("#evidence button").first.click()
    page.get_by_role("button", name="Scores").click()
    expect(page.locator("#errors")).to_contain_text("<b>Kind</b>;1")
    assert page.evaluate("[window.hit, document.querySelectorAll('img, b').length]") == [None, 0]


def test_errors_against_gold(show, flat_file):
    wrong = document(
        FLAT[0]["text"],
        [("Ada Lovelace", "Person"), ("London", "Place")],
        [("Ada Lovelace", "lived_in", "London")],
        "ada",
    )
    page = show([wrong, FLAT[1] | {"relations": []}, *FLAT[2:]], "--gold", flat_file)
    page.get_by_label("Verdict").select_option("missed")
    expect(page.locator("#documents h3")).to_have_text(["curie"])
    expect(page.locator(".arc.missed")).to_have_count(2)
    page.get_by_role("button", name="Scores").click()
    expect(page.locator("#errors")).to_contain_text("relation_strict_f1 60.0")
    page.locator("#errors table").last.get_by_role("button", name="lived_in").click()
    expect(page.locator("#documents li")).to_have_text(["Ada Lovelacelived_in →Londongold: born_in"])


def test_tags_do_not_cover_each_other_and_follow_code_points(show):
    page = show([NESTED, document("😀😀 鲁迅住在上海", [("鲁迅", "A very long type"), ("住", "Another long type")])])
    expect(page.locator(".box")).to_have_count(6)
    boxes = [box.bounding_box() for box in page.locator(".box").all()]

    def apart(one, other, start, size):
        return one[start] + one[size] <= other[start] or other[start] + other[size] <= one[start]

    assert all(
        apart(one, other, "x", "width") or apart(one, other, "y", "height") for one, other in combinations(boxes, 2)
    )
    assert boxes[4]["x"] < page.locator("tspan", has_text="鲁").bounding_box()["x"] < boxes[4]["x"] + boxes[4]["width"]


def test_much_text_is_drawn_a_part_at_a_time(show):
    long = document(
        "It rained. " * 20_000 + "Kant left Riga.",
        [("Kant", "Person"), ("Riga", "Place")],
        [("Kant", "left", "Riga")],
        "long",
    )
    page = show([long, *(FLAT[2] | {"id": str(number)} for number in range(9_999))])
    expect(page.locator("#documents > .note").first).to_contain_text("10,000 documents, page 1 of 500")
    assert page.locator("*").count() < 3000
    page.get_by_label("Search").fill("kant")
    expect(page.locator("#documents li")).to_have_text(["Kantleft →Riga"])


def test_a_document_draws_itself_and_is_still_a_dictionary(browser, checkpoints):
    found = relweave.load(checkpoints("unire"))(FLAT[1]["text"])
    assert type(pickle.loads(pickle.dumps(found))) is type(copy.deepcopy(found)) is dict
    page = browser.new_page()
    page.set_content(found._repr_html_() + relweave.read([AWKWARD])[0]._repr_html_())
    expect(page.frame_locator("iframe >> nth=0").locator(".label")).to_have_text(
        ["born_in", "married"], use_inner_text=False
    )
    expect(page.frame_locator("iframe >> nth=1").locator("h3")).to_have_text(AWKWARD["id"])
