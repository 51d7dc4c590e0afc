import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing

import pytest
from playwright.sync_api import expect

from bot.features.learning.puzzles import store as puzzles
from bot.features.learning.puzzles.days import day_of
from bot.store.opener import open_database
from bot.table.clock import DAY
from tests.support.browser import Demo, demo_page
from tests.support.learning import some_puzzles

expect.set_options(timeout=60_000)


def as_if_a_computer_had_just_moved(route):
    route.continue_(post_data=route.request.post_data_json | {"published_revision": 1})


def test_the_demo_plays_in_a_browser_at_phone_width():
    with demo_page(DATABASE_URL="demo.db", COMPUTER_PAUSE="0.1") as page:
        demo = Demo(page)
        demo.press("Start")
        demo.press("Draw a card")
        expect(demo.chat).to_contain_text(re.compile("drew|play your"))
        if "play your" in demo.chat.inner_text():  # only a 7 gives a choice on the first turn
            demo.chat.get_by_role("button", name="1 · ").click()
        expect(demo.chat).to_contain_text(re.compile("(Red|Blue|Yellow|Green) drew"))  # the computer, unasked
        board = demo.chat.get_by_role("img", name=re.compile("turn"))
        board.wait_for()
        assert 290 < board.bounding_box()["width"] < 390

        demo.view_as("Spectator")
        demo.press("Draw a card")
        expect(demo.chat.get_by_text("You are watching this game")).to_be_in_viewport()
    export = subprocess.run(
        [sys.executable, "-m", "bot", "export"], env={"DATABASE_URL": "demo.db"}, capture_output=True
    )
    assert export.stdout.count(b'"card"') == 2


def test_typed_commands_play_and_a_restart_stores_nobody_again():
    with demo_page(DATABASE_URL="demo.db") as page:
        demo = Demo(page)
        demo.view_as("Player 2")
        demo.press("Join")
        demo.press("Start")
        expect(demo.chat).to_contain_text("Time runs out in 3 minutes")
        while not re.search(r"\(Player \d\) drew \S+: B ", demo.chat.inner_text()):
            mover, must = demo.next_turn()
            demo.view_as(mover)
            if must == "draw":
                demo.press("Draw a card")
                continue
            demo.box.fill("/move")
            page.get_by_text("Move one pawn").click()
            page.locator("[data-value=play]").click()
            page.get_by_role("option", name=re.compile("forward|back")).first.wait_for()  # with nothing typed
            page.get_by_role("button", name="Exit command mode").click()
            demo.box.clear()
            demo.type("/move b")
            if "Only you can see this" in demo.chat.inner_text():  # B is blocked
                demo.type("/move a")
        assert demo.chat.get_by_role("article").count() == 1  # and so nothing went out as chat

        demo.view_as("Player 1")
        demo.type("/sorry forget")
        demo.press("Forget me")
        expect(demo.chat).to_contain_text("Done.")
        demo.view_as("Player 2")
        page.route("**/api/action", as_if_a_computer_had_just_moved)
        demo.type("/sorry end")
        demo.press("End the game")
        expect(demo.chat).to_contain_text(re.compile("wins!|ended early"))
    with demo_page(DATABASE_URL="demo.db") as page:
        expect(Demo(page).chat).to_contain_text("To start, use /sorry new")
    with closing(sqlite3.connect("demo.db")) as database:
        assert "Player 1" not in "".join(database.iterdump())


def test_the_spanish_demo_takes_its_commands_in_either_language():
    with demo_page("--language", "es") as page:
        demo = Demo(page)
        demo.chat.get_by_role("button", name="Empezar", exact=True).wait_for()
        for command, offer, answer in (
            ("/sorry empezar", "Empieza la partida", "roba una carta"),
            ("/sorry help", "See how to play here", "Cómo se juega a Sorry!"),
        ):
            demo.box.fill(command)
            page.get_by_text(offer).click()
            page.get_by_role("button", name=re.compile("^(Send|Run)")).click()
            expect(demo.chat).to_contain_text(answer)
        demo.type("/mover b atrás")
        expect(demo.chat.get_by_text("Primero roba una carta")).to_be_in_viewport()


@pytest.fixture
async def database_with_puzzles():
    async with open_database("demo.db") as database:
        for later in (0, DAY):  # midnight may come during the test
            await puzzles.add_day(database, day_of(time.time() + later), some_puzzles())
    return "demo.db"


def test_a_challenge_a_colon_a_countdown_and_a_message_that_grows(database_with_puzzles):
    with demo_page(DATABASE_URL=database_with_puzzles) as page:
        demo = Demo(page)
        demo.type("/sorry new opponent: Player 2 pace: fast")
        demo.press("Replace it")
        demo.view_as("Player 2")
        demo.press("Accept")
        countdown = demo.chat.locator("time.discord-timestamp").last
        expect(countdown).to_have_text(re.compile(r"in (2[0-6]|1\d) seconds"))  # it began at 29
        demo.view_as("Spectator")  # so that the split is refused, whatever the card
        demo.type("/split a: 3, b: 4")
        expect(demo.chat).to_contain_text("You are watching this game")
        assert "/split a: 3" not in demo.chat.inner_text()
        demo.type("/sorry puzzle")
        demo.press("Board as text")
        demo.press("Board as a picture")
        demo.press("Board as text")
        expect(demo.chat.get_by_role("button", name="Board as a picture")).to_be_in_viewport()
