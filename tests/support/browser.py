"""A headless Chromium that reaches nothing but files and this machine."""

import os
import shutil
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        path = os.environ.get("RELWEAVE_BROWSER") or shutil.which("chromium") or playwright.chromium.executable_path
        if not Path(path).exists() and not os.environ.get("RELWEAVE_BROWSER"):
            pytest.skip("no Chromium: put one on PATH, or name it in RELWEAVE_BROWSER")
        only_loopback = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
        yield playwright.chromium.launch(
            executable_path=path, args=[only_loopback, "--disable-quic", "--no-proxy-server"]
        )
