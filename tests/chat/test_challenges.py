import pytest

from bot.table.clock import HOUR, MINUTE
from bot.table.state import Status
from tests.support.club import labels, private
from tests.support.loopback.wire import text_of


def pings_sent(club):
    return [r["body"]["content"] for r in club.discord.requests if r["method"] == "POST" and r["body"].get("content")]


async def challenge(club, opponent, channel=None, by=None):
    menu = await club.discord.user_menu(by or club.ann, channel or club.channel, "Challenge to Sorry!", opponent)
    return await club.settled(menu)


async def test_a_challenge_holds_a_seat_and_accepting_starts_the_game(club):
    await club.slash(club.ann, "sorry new", opponent=club.bob, rules="classic")
    assert "**ann** challenges **bob**" in club.text and "Classic rules" in club.text and "Rated" in club.text
    assert club.pings == [[club.bob["id"]]] and (await club.table()).users == [int(club.ann["id"])]
    for attempt in (
        club.press(club.eve, "Accept"),
        club.slash(club.eve, "sorry join"),
        club.slash(club.ann, "sorry start"),
    ):
        assert "a challenge to bob" in private(await attempt)
    await club.restart()
    await club.press(club.bob, "Accept")
    assert (await club.table()).status is Status.PLAYING and club.pings == [] and len(pings_sent(club)) == 1


@pytest.mark.parametrize("pace", ["live", "slow"])
async def test_a_late_acceptance_pings_the_challenger_once(club, pace):
    await club.slash(club.ann, "sorry new", opponent=club.bob, first=club.ann, pace=pace, rules="modern")
    await club.wait(10 * MINUTE)
    await club.press(club.bob, "Accept")
    await club.slash(club.eve, "sorry board")
    assert [text for text in pings_sent(club) if f"<@{club.ann['id']}>" in text] == [
        f"<@{club.ann['id']}>, bob has accepted your challenge. Your game of Sorry! has begun."
    ]


@pytest.mark.parametrize(
    ("person", "label", "said"),
    [("bob", "Decline", "bob declined"), ("ann", "Withdraw", "withdrawn"), (None, None, "has lapsed")],
)
async def test_a_challenge_that_comes_to_nothing_leaves_one_line(club, person, label, said):
    await challenge(club, club.bob)
    await (club.press(getattr(club, person), label) if person else club.wait(HOUR))
    (left,) = club.public
    assert said in text_of(left) and not labels(left)


async def test_nobody_can_be_pestered(club):
    for opponent in (club.bob, club.cat, club.dan, club.eve, club.mod):
        await challenge(club, opponent)
        await club.slash(club.ann, "sorry leave")
        assert "within the hour" in private(await challenge(club, opponent, club.other_channel))
    await club.restart()
    assert "enough challenges" in private(await challenge(club, club.sol))
    await club.wait(HOUR)
    await challenge(club, club.bob)
    await club.press(club.bob, "No more challenges")
    assert "bob declined" in text_of(club.public[-1])
    assert "turned challenges off" in private(await challenge(club, club.bob, by=club.cat))
    await club.press(club.bob, "Challenges to me", (await club.slash(club.bob, "sorry privacy")).message)
    await challenge(club, club.bob, by=club.cat)
    assert club.pings == [[club.bob["id"]]]


async def test_challenging_the_bot_starts_a_game_and_oneself_or_another_bot_is_refused(club):
    other = club.discord.add_user("other")
    other["bot"] = True
    assert "yourself" in private(await challenge(club, club.ann))
    assert "Other bots" in private(await challenge(club, other))
    assert "Nobody else" in private(await challenge(club, club.bob, club.discord.add_dm(club.ann)))
    await challenge(club, club.discord.bot)
    assert "draw a card" in club.text and len((await club.table()).seats) == 2


async def test_a_challenge_can_take_a_thread_or_a_stalled_games_place(club):
    await club.slash(club.eve, "sorry new")
    await club.wait(HOUR)
    longest = {"rules": "classic", "colour": "yellow", "computers": 1, "level": "expert", "pace": "none"}
    for label, opponent in (("Open another table", club.bob), ("Replace it", club.cat)):
        offer = await club.slash(club.ann, "sorry new", opponent=opponent, first=opponent, **longest)
        await club.press(club.ann, label, offer.message)
    assert club.discord.messages(club.discord.threads()[0])[-1]["_pings"] == [club.bob["id"]]
    assert club.pings == [[club.cat["id"]]]


async def test_forgetting_the_person_challenged_leaves_nothing_of_them(club):
    await challenge(club, club.bob)
    await club.press(club.bob, "Forget me", (await club.slash(club.bob, "sorry forget")).message)
    await club.wait(3)
    assert "declined" in text_of(club.public[0]) and club.bob["id"] not in await club.dump()


async def test_a_host_is_told_once_of_someone_who_joins_after_a_long_wait(club):
    await club.slash(club.ann, "sorry new")
    await club.press(club.bob, "Join")
    assert club.pings == []
    for person in (club.cat, club.dan):
        await club.wait(10 * MINUTE)
        await club.press(person, "Join")
    await club.press(club.ann, "Start")
    assert pings_sent(club) == [f"<@{club.ann['id']}>, cat has joined your game of Sorry!"] and club.pings == []


async def test_being_forgotten_is_no_way_round_the_limit(club):
    await challenge(club, club.bob)
    await club.press(club.ann, "Forget me", (await club.slash(club.ann, "sorry forget")).message)
    assert club.ann["id"] not in await club.dump() and "within the hour" in private(await challenge(club, club.bob))


async def test_someone_who_cannot_see_the_channel_is_not_challenged(club):
    club.discord.users[club.bob["id"]]["permissions"] = 1 << 31
    assert "cannot see this channel" in private(await challenge(club, club.bob))
