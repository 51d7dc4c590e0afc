import re
import subprocess
import sys

from playwright.sync_api import expect

from tests.support.browser import demo_page


def test_the_demo_plays_in_a_browser_at_phone_width():
    with demo_page(DATABASE_URL="demo.db") as page:
        chat = page.locator("#channel-message-list")
        chat.get_by_role("button", name="Start", exact=True).click()
        chat.get_by_role("button", name="Draw a card").click()
        chat.get_by_text(re.compile("drew|play your")).first.wait_for()
        if "play your" in chat.inner_text():  # only a 7 gives a choice on the first turn
            chat.get_by_role("button", name="1 · ").click()
        expect(chat).to_contain_text(re.compile("drew.*drew", re.DOTALL), timeout=60_000)  # the computer, unasked
        board = chat.get_by_role("img", name=re.compile("turn"))
        board.wait_for()
        assert 290 < board.bounding_box()["width"] < 390

        page.get_by_label("Viewing as").select_option(label="Spectator")
        chat.get_by_role("button", name="Draw a card").click()
        chat.get_by_text("You are watching this game").wait_for()
    export = subprocess.run(
        [sys.executable, "-m", "bot", "export"], env={"DATABASE_URL": "demo.db"}, capture_output=True
    )
    assert export.stdout.count(b'"card"') == 2


def test_the_spanish_demo_takes_its_commands_in_either_language():
    with demo_page("--language", "es") as page:
        chat, box = page.locator("#channel-message-list"), page.get_by_placeholder("Message #sorry")
        chat.get_by_role("button", name="Empezar", exact=True).wait_for()
        for command, offer, answer in (
            ("/sorry empezar", "Empieza la partida", "roba una carta"),
            ("/mover", "Avanza o retrocede con un peón", "Primero roba una carta"),
            ("/sorry help", "See how to play here", "Sorry! en este canal"),
        ):
            box.fill(command)
            page.get_by_text(offer).click()
            page.get_by_role("button", name=re.compile("^(Send|Run)")).click()
            expect(chat).to_contain_text(answer, timeout=60_000)
