"""Where the bot is not a member: Ann has added the app to her account, and the others have only buttons."""

import pytest

from bot.table.clock import DAY, MINUTE
from bot.table.state import Status
from tests.support.club import Club, answer_to, labels, private
from tests.support.loopback.wire import EPHEMERAL, text_of


async def visit(club, server=False, ways=("quick",), **options):
    club.channel = club.discord.add_guest_place(club.ann, club.bob, club.cat, server=server)
    await club.slash(club.ann, "sorry new", colour="red", first=club.ann, **options)
    assert "No clock" in club.text and "Not rated" in club.text
    await club.choose(club.ann, "ways", *ways)
    await club.press(club.bob, "Join")
    await club.press(club.bob, "Start")


@pytest.mark.parametrize(("server", "ways"), [(False, ["quick"]), (True, ["quick", "points"])])
async def test_a_whole_game_by_buttons_with_no_channel_request_and_no_command_advised(club, server, ways):
    await visit(club, server, ways, computers=1)
    await club.press(club.cat, "Privacy", (await club.press(club.cat, "Help", await club.options(club.cat))).message)
    await club.restart()
    await club.finish()
    await club.press(club.bob, "Details")
    await club.press(club.bob, "Rematch")
    await club.press(club.ann, "Accept")
    await club.enter()
    await club.press(club.bob, "Leave", await club.options(club.bob))
    await club.press(club.cat, "Take the free seat")
    await club.press(club.cat, "Resign", (await club.press(club.cat, "Resign", await club.options(club.cat))).message)
    await club.press(club.cat, "New game")
    assert "cat · host" in club.text
    seen = [text_of(m) for reader in (club.bob, club.cat) for m in club.discord.messages(club.channel, reader)]
    assert not [text for text in seen if "`/" in text or "</" in text]
    assert not [r for r in club.discord.requests if r["path"].startswith("/channels")]
    assert "Games: 2" in private(await club.slash(club.ann, "sorry stats"))
    assert "without the bot: Games: 2" in private(await club.slash(club.bob, "sorry stats", club.other_channel))
    assert await club.database.fetch("SELECT * FROM guilds") == await club.database.fetch("SELECT * FROM names") == []


async def test_continue_takes_over_once_the_token_has_expired(club):
    await visit(club, computers=1)
    while await club.mover():
        await club.tap(await club.mover())
    await club.restart(after=20 * MINUTE)
    await club.wait(1)
    assert "is next" in club.text
    await club.press(club.bob, "Continue")
    assert "draw a card" in club.text and "Continue" not in labels(club.board)


async def test_a_change_made_in_private_reaches_a_board_that_is_out_of_reach(club):
    await visit(club)
    await club.wait(20 * MINUTE)
    stale = club.snapshot()
    await club.choose(club.ann, "language", "es")
    assert "roba una carta" in club.text
    await club.tap(club.ann)
    assert "Show the board" in labels(answer_to(await club.press(club.bob, "Draw a card", stale)))


async def test_in_a_slow_game_the_answer_to_a_move_pings_the_next_player(club):
    await visit(club, pace="slow")
    for _ in range(6):
        mover = await club.mover()
        await club.wait(DAY)
        await club.tap(mover)
        assert (await club.mover()) is mover or club.public[-1]["_pings"] == [(await club.mover())["id"]]


async def test_one_persons_forget_leaves_the_others_game_whole_until_its_time_is_up(database_url):
    async with Club(database_url) as club:
        await visit(club, ways=["quick"])
        await club.enter()
        await club.press(club.ann, "Forget me", (await club.slash(club.ann, "sorry forget")).message)
        await club.wait(3)
        assert club.ann["id"] not in await club.dump()
        assert (await club.finish()).status is Status.FINISHED
        await club.restart()
        await club.wait(89 * DAY)
        assert len(await club.verified_records()) == 1
        await club.wait(2 * DAY)
        assert await club.verified_records() == []


async def test_where_answers_are_forced_private_each_person_can_play_the_computer(club):
    place = club.discord.add_guest_place(club.ann, server=True, forced_private=True)
    offer = answer_to(await club.slash(club.ann, "sorry new", place, level="easy"))
    assert "Use External Apps" in text_of(offer) and club.discord.messages(place, club.ann) == [offer]
    assert await club.verified_records() == []
    board = (await club.press(club.ann, "Play the computer", offer)).message
    await club.press(club.ann, "Log", board)
    assert board["flags"] & EPHEMERAL and "draw a card" in text_of(board)
    await club.press(club.ann, "Draw a card", board)
    await club.wait(1)
    assert "drew" in text_of(board) or "play your" in text_of(board)
    assert "To go: " in text_of((await club.slash(club.ann, "sorry board", place)).message)
    assert f"/{place['guild_id']}/{place['id']} " in private(await club.slash(club.ann, "sorry games", place))


async def test_the_bots_own_dm_offers_no_seats(club):
    lobby = (await club.slash(club.ann, "sorry new", club.discord.add_dm(club.ann))).message
    assert "Join" not in labels(lobby) and "free" not in text_of(lobby)


@pytest.mark.parametrize("said_so", [True, False])
async def test_an_app_with_user_install_off_still_syncs(club, said_so):
    if said_so:
        club.discord.application["integration_types_config"] = {"0": {}}
    else:
        club.discord.fail("PUT", "/applications/*", 400, 50035)
    await club.restart()
    assert {tuple(command["integration_types"]) for command in club.discord.commands} == {(0,)}


async def test_forgetting_by_button_calls_the_player_who_is_left(club):
    await visit(club, pace="slow")
    while await club.mover() is club.ann:
        await club.tap(club.ann)
    await club.wait(20 * MINUTE)
    message = await club.options(club.bob)
    for label in ("Help", "Privacy", "Forget me", "Forget me"):
        message = (await club.press(club.bob, label, message)).message
    assert "ann, play" in club.text and "Take the free seat" in labels(club.board)
    assert club.bob["id"] not in await club.dump()
