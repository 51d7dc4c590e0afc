import pytest

from bot.chat import controls
from bot.chat.intake.routing import ROUTES, out_of_date, read_id
from bot.table.lobby import NewGameOptions
from bot.table.state import Pace

BARE = """join leave add remove start colour back pause resume agree cancel rematch hand hint chances rules text
options ways pace language level first replay forget"""
RELEASED = {f"sorry:{verb}:5": () for verb in BARE.split()} | {
    "sorry:end:5": (None,),
    "sorry:replace:5::::::": (NewGameOptions(), None, None),
    "sorry:replace:5:classic:red:0:easy:slow:9": (
        NewGameOptions("classic", "red", 0, "easy", Pace.SLOW, 9),
        None,
        None,
    ),
    "sorry:draw:5:3": (3,),
    "sorry:play:5:3:7/rA+3/rB+4": (3, "7/rA+3/rB+4"),
    "sorry:pick:5:3:25": (3, 25),
    "sorry:peek:5:3:0": (3, 0),
    "sorry:menu:5:3:all:1": (3, "all", True),
    "sorry:menu:5:3:0:0": (3, 0, False),
    "sorry:log:5:last": ("last",),
    "sorry:log:5:2": (2,),
    "sorry:leaders:0:1": (1,),
    "sorry:hints:5:0": (False,),
    "sorry:rated:5:1": (True,),
    "sorry:server:0:channels": ("channels",),
    "sorry:server:0:keep_boards:1": ("keep_boards", True),
}


def read(custom_id):
    found = []
    for control, _handler in ROUTES:
        if control.verb == custom_id.split(":")[1]:
            try:
                found.append((control, control.read(custom_id.split(":")[3:])))
            except ValueError:
                continue
    return found[0]


@pytest.mark.parametrize(("custom_id", "arguments"), RELEASED.items())
def test_every_released_id_reads_as_it_did(custom_id, arguments):
    assert read(custom_id)[1] == arguments and read_id(custom_id)[0] is not out_of_date


def test_a_tag_only_tells_two_buttons_apart():
    assert read("sorry:log:5:0:first")[1] == read("sorry:leaders:0:0:first")[1] == (0,)


@pytest.mark.parametrize("custom_id", ["", "sorry", "sorry:draw:5", "sorry:draw:x:1", "sorry:draw:5:x", "other:join:5"])
def test_an_id_that_does_not_read_is_out_of_date(custom_id):
    assert read_id(custom_id)[0] is out_of_date


def test_every_control_has_one_handler():
    declared = [each for each in vars(controls).values() if isinstance(each, controls.Control)]
    assert sorted(map(id, declared)) == sorted(id(control) for control, _handler in ROUTES)
