"""A headless Chromium, for the browser tests and for the pictures in the docs."""

import os
import shutil
from contextlib import contextmanager

from playwright.sync_api import sync_playwright


@contextmanager
def chromium():
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    assert found, "these need `chromium` on PATH"
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=found,
            chromium_sandbox=not is_root,  # Chromium refuses to start as root with its sandbox.
            args=["--disable-gpu", "--disable-quic", "--disable-background-networking"],
        )
        try:
            yield browser
        finally:
            browser.close()
