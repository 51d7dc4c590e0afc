"""The demo, open in a real browser at the width of a phone."""

import os
import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

from tests.support import luck
from tests.support.postgres import need

OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@contextmanager
def demo_page(*options, height=844, scale=1, **settings):
    found = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    chromium = need(found, "Chromium")
    command = [sys.executable, "-P", luck.__file__, "demo", *options]
    env = {**os.environ, "COMPUTER_PAUSE": "0.1", **settings}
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


class Demo:
    """Each action waits until the page has shown its result."""

    def __init__(self, page):
        self.page, self.chat = page, page.locator("#channel-message-list")
        self.box = page.get_by_placeholder("Message #sorry")
        page.get_by_text("Viewport updated").first.wait_for()  # until then, the page ignores Enter

    def _do(self, action):
        with self.page.expect_response("**/api/action") as answer:
            action()
        answer.value.finished()
        self.page.wait_for_timeout(400)

    def press(self, label):
        self._do(self.chat.get_by_role("button", name=re.compile(f"^\\W*{label}$")).last.click)

    def next_turn(self):
        """The person who is next, and whether they must draw or play."""
        call = re.compile(r"(Player \d), (draw|play)")
        return call.findall(self.chat.get_by_text(call).last.inner_text())[-1]

    def type(self, text):
        self.box.press_sequentially(text)
        if self.page.get_by_role("option", name=text).count():  # the first Enter only picks it from the list
            self.page.keyboard.press("Enter")
        self._do(lambda: self.page.keyboard.press("Enter"))

    def view_as(self, name):
        picker = self.page.get_by_label("Viewing as")
        if picker.locator("option:checked").inner_text() != name:
            self._do(lambda: picker.select_option(label=name))
