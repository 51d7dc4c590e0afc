"""The demo, open in a real browser at the width of a phone."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support.postgres import need

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def demo_page(*options, height=844, scale=1, **settings):
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    chromium = need(found, "Chromium")
    command, env = [sys.executable, "-m", "bot", "demo", *options], {**os.environ, "COMPUTER_PAUSE": "0.1", **settings}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=env) as demo, sync_playwright() as driver:
        try:
            address = demo.stdout.readline().split()[1]
            browser = driver.chromium.launch(executable_path=chromium, args=OFFLINE)
            page = browser.new_page(viewport={"width": 390, "height": height}, device_scale_factor=scale)
            page.set_default_timeout(60_000)
            page.goto(address)
            yield page
        finally:
            demo.terminate()
    assert demo.returncode == 0
