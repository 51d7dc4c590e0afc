"""Where the bot cannot post, or cannot keep a board."""

import pytest

from bot.table.clock import DAY, HOUR, MINUTE
from bot.table.playable import TIME_TO_RETURN
from bot.table.state import Ending
from tests.support.club import labels, private
from tests.support.loopback.wire import DEFAULT_PERMS, SEND, SEND_IN_THREADS, VIEW, text_of
from tests.support.positions import H, S

OPEN = {"red": [5, 20, S], "yellow": [40, 50, S]}


@pytest.fixture(params=["private thread", "time-out"])
async def shut_out(club, request):
    """Permissions look whole, and every post is refused."""
    if request.param == "time-out":
        club.discord.time_out(club.guild)
    else:
        club.channel = club.discord.add_thread(club.channel, private=True)
    return club


def let_in(club):
    club.discord.time_out(club.guild, False)
    club.channel["_shut_out"] = False


@pytest.mark.parametrize(
    ("shut_out", "how"), [("private thread", "tap"), ("time-out", "type_turn")], indirect=["shut_out"]
)
async def test_a_refusal_is_remembered_and_the_game_goes_on_with_one_board(shut_out, how):
    club = shut_out
    await club.begin(club.bob, computers=1, ways=["quick"])
    await club.wait(30)
    assert "cannot post here, so there is no clock" in club.text and "Time runs out" not in club.text
    assert ("Mention it" in club.text) == ("thread_metadata" in club.channel)
    await club.discord.say(club.eve, club.channel, "hello")
    await club.finish(getattr(club, how))
    assert len(club.refused) == 1 and len(club.public) == 1 and "wins!" in club.text


async def test_a_refused_channel_is_tried_rarely_and_then_left_alone(shut_out):
    await shut_out.begin(shut_out.bob)
    for _ in range(20 * 24):
        await shut_out.wait(HOUR)
    assert len(shut_out.refused) == 6 and (await shut_out.table()).history.turns == 0


@pytest.mark.parametrize("noticed_by", ["time", "advice"])
async def test_old_boards_are_tidied_and_the_clock_runs_once_access_returns(shut_out, noticed_by):
    club = shut_out
    await club.begin(club.bob)
    for _ in range(7):
        await club.wait(20 * MINUTE)  # so that no token reaches the last board
        await club.type_turn(await club.mover())
    assert len(club.public) > 5
    let_in(club)
    await (club.wait(DAY) if noticed_by == "time" else club.slash(club.eve, "sorry board"))
    await club.wait(5)
    assert len([message for message in club.public if labels(message)]) == 1
    assert "cannot post" not in club.text and "Time runs out" in club.text
    assert len(club.public) == 1 + (noticed_by == "time"), "only after a long standstill are the players called back"


async def test_adding_the_bot_to_a_private_thread_is_noticed_at_once(club):
    club.channel = club.discord.add_thread(club.channel, private=True)
    await club.begin(club.bob)
    await club.wait(30)
    await club.discord.add_bot_to(club.channel)
    await club.settled()
    await club.wait(0)
    assert "Time runs out" in club.text and len(club.public) == 2 and club.pings == [[club.ann["id"]]]


@pytest.mark.parametrize("then", ["board", "new", "access"])
async def test_a_result_that_could_not_be_shown_is_one_command_away(shut_out, then):
    club = shut_out
    await club.begin(computers=1)
    await club.rig("1", turn="yellow", red=[S] * 3, yellow=["safe5", H, H])
    await club.wait(15 * MINUTE)
    assert "wins!" not in club.text and "is over" in private(await club.slash(club.ann, "draw"))
    if then == "new":
        assert "Yellow wins!" in private(await club.slash(club.eve, "sorry new"))
        await club.slash(club.eve, "sorry leave")
    if then != "access":
        await club.slash(club.ann, "sorry board")
        assert "Yellow wins!" in club.text
    let_in(club)
    await club.wait(DAY)
    assert "Yellow wins!" in club.text and len(club.public) == 1 + (then == "new")


async def test_a_result_that_is_shown_late_stays_above_the_next_game(shut_out):
    club = shut_out
    await club.begin(computers=1)
    await club.rig("1", turn="yellow", red=[S] * 3, yellow=["safe5", H, H])
    await club.wait(15 * MINUTE)
    let_in(club)
    await club.slash(club.bob, "sorry new")
    await club.wait(HOUR)
    assert ["Yellow wins!" in text_of(message) for message in club.public] == [True, False]


async def test_a_slow_games_ping_follows_the_answer(shut_out):
    club = shut_out
    await club.begin(club.bob, pace="slow")
    await club.rig("5", top="5 5", **OPEN)
    for player, other in ((club.ann, club.bob), (club.bob, club.ann)):
        await club.slash(player, "move", play="a")
        assert club.pings == [[other["id"]]] and len(club.public) == 2


async def test_an_expired_token_is_tried_once(club):
    await club.discord.set_bot_permissions(club.channel, VIEW)
    await club.begin(computers=3)
    club.discord.fail("PATCH", "/webhooks/*", 401, 50027, times=100)
    while await club.mover():
        await club.tap(club.ann)
    for _ in range(5):
        await club.wait(1)
    assert len(club.refused) == 1 and await club.mover() is club.ann
    await club.slash(club.ann, "sorry board")
    assert "draw a card" in club.text and len(club.public) == 1


async def test_a_deleted_board_comes_back_twice_and_then_waits_for_someone_to_act(club):
    await club.begin(club.bob)
    await club.rig("5", **OPEN)
    for messages in (1, 2):  # the second time, after the reminder
        await club.discord.delete_message(club.board)
        await club.settled()
        assert len(club.public) == messages and "play your **5**" in club.text
        await club.wait(30)
    await club.discord.delete_message(club.board)
    await club.settled()
    await club.wait(HOUR)
    assert not any(map(labels, club.public)) and (await club.table()).history.turns == 0
    await club.slash(club.ann, "sorry board")
    await club.discord.delete_message(club.board)
    await club.settled()
    assert "play your **5**" in club.text and "Time runs out" in club.text


async def test_a_thread_archived_locked_and_deleted(club):
    club.channel = thread = club.discord.add_thread(club.channel)
    await club.begin(club.bob)
    await club.slash(club.ann, "sorry leave")
    thread["thread_metadata"]["archived"] = True
    await club.wait(20 * MINUTE)
    assert len(club.public) == 1 and "Red drew" in club.text
    await club.slash(club.ann, "sorry join")
    thread["thread_metadata"] |= {"archived": True, "locked": True}
    for _ in range(5):
        await club.wait(HOUR)
    assert (await club.table()).history.turns == 1 and len(club.refused) == 3
    await club.discord.delete_channel(thread)
    await club.settled()
    assert (await club.table()).ending is Ending.CHANNEL_GONE


@pytest.mark.parametrize("lost", ["server", "channel", "thread's parent"])
async def test_without_access_the_clock_stops_until_it_is_given_back(club, lost):
    parent = club.channel
    club.channel = club.discord.add_thread(parent) if lost == "thread's parent" else parent
    await club.begin(club.bob)
    if lost == "server":
        await club.discord.remove_bot(club.guild)
    else:
        await club.discord.set_bot_permissions(parent, DEFAULT_PERMS & ~SEND & ~SEND_IN_THREADS)
    await club.settled()
    for _ in range(10):
        await club.wait(HOUR)
    assert (await club.table()).history.turns == 0
    assert len(club.refused) == (4 if lost == "thread's parent" else 0), "the bot was never told of the thread"
    if lost == "server":
        await club.discord.add_bot_back(club.guild)
    else:
        await club.discord.set_bot_permissions(parent, DEFAULT_PERMS)
    await (club.slash(club.ann, "sorry board") if lost == "server" else club.settled())
    await club.wait(TIME_TO_RETURN + 180)
    assert (await club.table()).history.turns == 1 and len(club.public) == 1


async def test_deleting_the_only_allowed_channel_allows_the_others(club):
    panel = (await club.slash(club.mod, "sorry settings")).message
    await club.use(club.mod, {"custom_id": "sorry:server:0:channels"}, panel, [club.other_channel["id"]])
    await club.discord.delete_channel(club.other_channel)
    await club.settled()
    assert "A game of Sorry!" in text_of((await club.slash(club.ann, "sorry new")).message)
    assert club.other_channel["id"] not in str((await club.slash(club.mod, "sorry settings")).message["components"])


async def test_the_commands_say_where_they_work(club):
    assert {(*c["integration_types"], "in", *c["contexts"]) for c in club.discord.commands} == {(0, 1, "in", 0, 1, 2)}
