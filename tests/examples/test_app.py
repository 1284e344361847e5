import runpy

from playwright.sync_api import expect

from support.programs import ROOT


def test_the_app_draws_pasted_text_as_text(browser, checkpoints, monkeypatch):
    monkeypatch.setenv("GRADIO_ANALYTICS_ENABLED", "False")
    monkeypatch.delenv("GRADIO_SERVER_NAME", raising=False)
    app = runpy.run_path(str(ROOT / "examples/space/app.py"))["build"](str(checkpoints("unire")))
    _, address, _ = app.launch(prevent_thread_lock=True, quiet=True)
    try:
        assert address.startswith("http://127.0.0.1:")
        page = browser.new_page()
        page.goto(address)
        markup = '"></iframe><img src=x onerror="window.hit=1">${window.hit=1}{{1}}'
        page.get_by_label("Text").fill(f"Ada Lovelace was born in London.\n\n{markup}")
        page.get_by_role("button", name="Extract").click()
        frame = page.frame_locator("iframe[title=relweave]")
        expect(frame.locator("li").first).to_contain_text("Ada Lovelaceborn_in →London", timeout=30_000)
        assert "".join(frame.locator(".word").all_text_contents()).endswith(markup)
        frame.get_by_label("Search").fill("lovelace")
        frame.get_by_role("button", name="Graph").click()
        expect(frame.locator("#evidence button")).to_have_text(["Ada Lovelace → born_in → London"])
        assert [one.evaluate("window.hit") for one in page.frames] == [None, None]
    finally:
        app.close()
