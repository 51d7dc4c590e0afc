import importlib
import pkgutil

import pytest

import bot
from bot.app import ALL_TABLES, FEATURES, build_bot
from bot.chat.client import SorryBot
from bot.chat.controls import Control
from bot.chat.intake.routing import out_of_date
from bot.config import Config
from bot.table.lobby import NewGameOptions
from bot.table.state import Pace, Status
from tests.support.club import Club, labels, private
from tests.support.loopback.wire import clone, controls

ROUTER = build_bot(None, lambda: 0, Config()).router
IDS = {
    "sorry:join:5": (),
    "sorry:replace:5:::::::ab:": (NewGameOptions(), "ab", None),
    "sorry:thread:5:classic:red:0:easy:slow:9:": (NewGameOptions("classic", "red", 0, "easy", Pace.SLOW, 9), None),
    "sorry:draw:5:3": (3,),
    "sorry:play:5:3:7/rA+3/rB+4": (3, "7/rA+3/rB+4"),
    "sorry:pick:5:3:25": (3, 25),
    "sorry:menu:5:3:all:1": (3, "all", True, None, None),
    "sorry:menu:5:3:0:0": (3, 0, False, None, None),
    "sorry:hand:5": (),
    "sorry:log:5:last": ("last",),
    "sorry:log:5:2": (2,),
    "sorry:hints:5:0": (False,),
    "sorry:server:0:channels": ("channels",),
    "sorry:switch:0:keep_boards:1": ("keep_boards", True),
}


def arguments_of(custom_id):
    _prefix, verb, _game, *texts = custom_id.split(":")
    return ROUTER.by_verb[verb].control.read(texts)


@pytest.mark.parametrize(("custom_id", "arguments"), IDS.items())
def test_an_id_reads_as_its_arguments(custom_id, arguments):
    assert arguments_of(custom_id) == arguments
    assert ROUTER.read(custom_id).handler is not out_of_date


def test_a_tag_only_tells_two_buttons_apart():
    assert arguments_of("sorry:log:5:0:first") == arguments_of("sorry:leaders:0:0:first") == (0,)


@pytest.mark.parametrize(
    "custom_id", ["", "sorry", "sorry:draw:5", "sorry:draw:x:1", "sorry:draw:5:x", "other:join:5", "sorry:end:5"]
)
def test_an_id_that_does_not_read_is_out_of_date(custom_id):
    assert ROUTER.read(custom_id).handler is out_of_date


def test_every_control_has_one_handler():
    names = [found.name for found in pkgutil.walk_packages(bot.__path__, "bot.")]
    values = [value for name in names for value in vars(importlib.import_module(name)).values()]
    declared = {value for value in values if isinstance(value, Control)}
    assert declared == {route.control for route in ROUTER.by_verb.values()}


async def test_a_button_that_is_no_longer_understood_says_so_and_leads_to_the_board(club):
    await club.begin(club.bob)
    old = clone(club.board)
    controls(old)[0]["custom_id"] = "sorry:retired:5"
    await club.discord.say(club.bob, club.channel, "hello")
    it = await club.use(club.ann, controls(old)[0], old)
    assert "earlier version" in private(it)
    await club.press(club.ann, "Show the board", it.message)
    assert club.discord.messages(club.channel)[-1] is club.board


@pytest.mark.parametrize("features", [(), *((feature,) for feature in FEATURES)], ids=repr)
async def test_a_bot_with_features_taken_off_its_list_plays(features, monkeypatch):
    monkeypatch.setattr("tests.support.club.build_bot", lambda *parts: SorryBot(*parts, features, ALL_TABLES))
    offered = {route.name for feature in features for routes in feature.routes for route in routes.commands}
    async with Club("sorry.db") as club:
        await club.begin(club.bob)
        await club.hurry()
        assert (await club.table()).status is Status.FINISHED
        assert ("Review" in labels(club.board)) == ("sorry review" in offered)
        assert (
            "sorry puzzle"
            in private(await club.press(club.ann, "All commands", (await club.slash(club.ann, "sorry help")).message))
        ) == ("sorry puzzle" in offered)
        assert "Server settings" in private(await club.slash(club.mod, "sorry settings"))
        await club.press(club.bob, "Forget me", (await club.slash(club.bob, "sorry forget")).message)
        assert club.bob["id"] not in await club.dump()
