"""The way to one's other games: after a move, and after a command in the wrong place."""

import pytest

from tests.support.club import answer_to, private
from tests.support.inbox import heading, slow_game
from tests.support.tournament import Night


async def test_next_game_follows_a_slow_move_and_never_a_live_one(club):
    await slow_game(club, club.bob)
    await slow_game(club, club.cat, pace="live")
    assert (await club.press(club.ann, "1 · ")).followups == []
    await slow_game(club, club.dan)
    it = await club.press(club.ann, "1 · ")
    assert private(it) == "1 more game is waiting for you."
    message = answer_to(it)
    await club.press(club.ann, "Next game", message)
    assert heading(message) == "### Your turn against bob"


async def test_next_game_is_not_offered_when_nothing_else_waits(club):
    await slow_game(club, club.bob)
    assert (await club.press(club.ann, "1 · ")).followups == []


@pytest.mark.parametrize("command", ["draw", "sorry board", "sorry leave", "move"])
async def test_a_command_in_the_wrong_place_points_to_ones_table(club, command):
    channel = await slow_game(club, club.bob)
    text = private(await club.slash(club.ann, command, club.other_channel))
    assert f"/{channel['id']}/" in text and "/sorry new" not in text
    assert "/sorry new" in private(await club.slash(club.eve, command, club.other_channel))
    await slow_game(club, club.cat)
    await club.hurry()
    text = private(await club.slash(club.bob, command))
    assert f"/{channel['id']}/" in text and "/sorry new" not in text


async def test_the_board_of_someone_elses_game_comes_with_the_way_to_ones_own(club):
    channel = await slow_game(club, club.bob)
    await slow_game(club, club.cat)
    assert f"/{channel['id']}/" in private(await club.slash(club.bob, "sorry board"))
    assert (await club.slash(club.ann, "sorry board")).followups == []


async def test_an_entrant_is_pointed_to_their_tournament_and_then_to_their_table(club):
    night = await Night(club).open(4, pace="slow")
    person = night.people[1]
    for command in ("sorry leave", "sorry games"):
        text = private(await club.slash(person, command, club.other_channel))
        assert f"/{night.parent['id']} · you are signed up" in text and "/sorry new" not in text
    await night.press(club.ann, "Start")
    (thread,) = club.discord.threads()
    text = private(await club.slash(person, "draw"))
    assert f"/{thread['id']}" in text and "round 1 of 3 ends" in text
