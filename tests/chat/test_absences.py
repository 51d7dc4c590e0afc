"""What someone who is not looking is told, and what the others can do about them in a group DM."""

import pytest

from bot.table.clock import DAY, HOUR, MINUTE
from tests.support.club import Club, answer_to, labels, private, with_verb
from tests.support.loopback.wire import EPHEMERAL, text_of
from tests.support.released import club_as_it_was
from tests.support.tournament import Night

OPEN = {"red": [10, 20, "home"], "yellow": [40, 50, "start"], "top": "3 5 3 5 3 5"}


def sent_to(club, person):
    """The text of every ping that has gone to someone, including those deleted since."""
    bodies = (request["body"] or {} for request in club.discord.requests if request["method"] == "POST")
    return [body["content"] for body in bodies if f"<@{person['id']}>" in (body.get("content") or "")]


async def bob_hands_the_turn_to_ann(club):
    await club.rig("3", turn="yellow", **OPEN | {"top": "5 3"})
    await club.tap(club.bob)


async def pass_hours(club, hours):
    for _ in range(hours // 6):
        await club.wait(6 * HOUR)


async def test_a_long_absence_is_warned_of_told_once_and_its_result_too(database_url):
    async with Club(database_url) as club:
        await club.begin(club.bob, pace="slow")
        await club.enter()
        await bob_hands_the_turn_to_ann(club)
        club.discord.requests.clear()
        await pass_hours(club, 24)
        assert "ann’s reserve runs out" in club.text
        await club.restart()
        await pass_hours(club, 72)
        await bob_hands_the_turn_to_ann(club)
        await pass_hours(club, 24)
        await club.restart()
        await pass_hours(club, 12)
        await club.press(club.bob, "Claim the win")
        await club.restart()
        await club.slash(club.cat, "sorry board")
        expected = [
            "you start to use your reserve of 3 days",
            "The computer plays this turn in about 6 hours",
            "The computer played a turn that you missed.",
            "that can cost you the game",
            "so the computer has your seat. To take it back, press I’m back",
            "against bob is over. Yellow (bob) wins! ann dropped out, and takes a loss.",
        ]
        sent = sent_to(club, club.ann)
        assert len(sent) == len(expected), sent
        assert all(words in text for words, text in zip(expected, sent, strict=True)), sent
        assert club.pings == [[club.ann["id"]]] and not any("is over" in text for text in sent_to(club, club.bob))


async def test_each_absence_is_told_and_its_ping_goes_when_the_player_is_back(club):
    await club.begin(club.bob)
    for absences in (1, 2):
        while not (await club.table()).seat_of(int(club.ann["id"])).away:
            await (club.tap(club.bob) if (await club.table()).awaited == int(club.bob["id"]) else club.wait(90))
        await club.wait(1)
        assert sum("has your seat" in text for text in sent_to(club, club.ann)) == absences
        await club.press(club.ann, "I’m back")
        assert not any("has your seat" in message["content"] for message in club.public)


async def test_the_result_is_told_once_even_if_discord_loses_its_reply(club):
    await club.begin(club.bob, pace="slow")
    await club.enter()
    await club.wait(HOUR)
    question = (await club.slash(club.bob, "sorry resign")).message
    club.discord.fail("POST", "/channels/*/messages", 503, after=True, times=2)
    await club.use(club.bob, with_verb(question, "resign")[0], question)
    for _ in range(4):
        await club.wait(10)
    assert club.pings == [[club.ann["id"]]] and "is over" in club.public[-1]["content"]


async def test_the_end_of_a_live_game_pings_nobody(club):
    await club.begin(club.bob)
    await club.hurry()
    assert club.pings == []


async def test_a_slow_game_in_play_at_the_upgrade_has_the_whole_reserve():
    async with await club_as_it_was("schema_1_in_play", "sorry.db") as club:
        club.channel = club.channels["slow"]
        await club.wait(0)
        turns = (await club.table()).history.turns
        await pass_hours(club, 72)
        assert (await club.table()).history.turns == turns and "reserve runs out" in club.text
        await pass_hours(club, 30)
        assert (await club.table()).history.turns > turns


@pytest.mark.parametrize(("rounds", "told"), [(2, 1), (1, 0)])
async def test_someone_who_will_sit_out_a_round_is_told_how_to_play_it(club, rounds, told):
    night = await Night(club).open(4, rounds=rounds)
    await night.press(club.ann, "Start")
    (thread,) = club.discord.threads()
    leaver = night.people[1]
    await club.slash(leaver, "sorry leave", thread)
    await night.play()
    await club.restart()
    await club.wait(5)
    notices = [text for text in sent_to(club, leaver) if "sit out" in text]
    assert len(notices) == told and not any("sit out" in text for text in sent_to(club, club.ann))
    if told:
        assert f"press Join in <#{night.parent['id']}>" in notices[0]
        await night.press(leaver, "Join")
        await club.wait(MINUTE)
        assert int(leaver["id"]) in (await night.event()).heats[-1].people


@pytest.mark.parametrize("comes_back", [False, True])
async def test_a_league_waits_a_day_for_someone_who_would_sit_out(club, comes_back):
    night = await Night(club).open(4, rounds=2, pace="slow")
    await night.press(club.ann, "Start")
    leaver = night.people[1]
    await club.slash(leaver, "sorry leave", *club.discord.threads())
    await night.play()
    await club.wait(DAY - 1)
    assert (await night.event()).round == 1
    await (night.press(leaver, "Join") if comes_back else club.wait(1))
    event = await night.event()
    assert event.round == 2 and (int(leaver["id"]) in event.heats[-1].people) == comes_back


async def test_a_leagues_tables_follow_a_round_that_downtime_has_put_back(club):
    night = await Night(club).open(4, rounds=1, pace="slow")
    await night.press(club.ann, "Start")
    (club.channel,) = club.discord.threads()
    planned = (await club.table()).tournament_slot.ends
    await club.restart(after=2 * DAY)
    await club.wait(1)
    assert (await club.table()).tournament_slot.ends == (await night.event()).deadline > planned + 2 * DAY


async def test_a_leagues_round_limit_holds_over_a_reserve(club):
    night = await Night(club).open(4, rounds=1, pace="slow")
    await night.press(club.ann, "Start")
    (club.channel,) = club.discord.threads()
    deadline = (await night.event()).deadline
    while club.now < deadline - 2 * DAY:
        await club.tap(await club.mover())
        await club.wait(20 * HOUR)
    await club.wait(DAY)
    assert f"The round ends <t:{int(deadline)}:R>" in club.text
    assert "the round ends, and the nearest to Home wins" in sent_to(club, await club.mover())[-1]
    assert "reserve" not in sent_to(club, await club.mover())[-1]
    await club.wait(deadline - club.now)
    assert not (await club.table()).open and len(club.pings) == 1 and len(club.pings[0]) == 4


async def group_game(club, **options):
    club.channel = club.discord.add_guest_place(club.ann, club.bob)
    await club.begin(club.bob, **options)
    await club.rig("5", **OPEN)


async def test_a_group_dm_pings_a_slow_friend_once_and_then_plays_for_them(club):
    await group_game(club)
    await club.wait(3 * MINUTE)
    offer = await club.press(club.bob, "Play for them")
    assert "still ann’s turn" in private(offer)
    await club.press(club.bob, "Ping them", answer_to(offer))
    ping = club.public[-1]
    assert ping["_pings"] == [club.ann["id"]] and not ping["flags"] & EPHEMERAL
    assert "In about 7 minutes, the others can have the computer play it" in ping["content"]
    assert "already had" in private(await club.press(club.bob, "Ping them", answer_to(offer)))
    assert labels(answer_to(await club.press(club.bob, "Play for them"))) == ["Show the board"]
    await club.wait(7 * MINUTE)
    await club.press(club.bob, "Play for them")
    assert (await club.table()).awaited == int(club.bob["id"]) and len(sent_to(club, club.ann)) == 1


async def test_a_group_dm_goes_on_without_someone_who_has_gone_to_bed(club):
    await group_game(club, pace="slow")
    for _ in range(2):
        await club.wait(DAY)
        await club.press(club.bob, "Play for them")
        await bob_hands_the_turn_to_ann(club)
    assert sum("has your seat" in text for text in sent_to(club, club.ann)) == 1
    assert "I’m back" in labels(club.board) and "Play for them" not in labels(club.board)
    await club.finish()
    assert sum("is over" in text for text in sent_to(club, club.ann)) == 1


@pytest.mark.parametrize("solitary", [False, True])
async def test_the_pace_menu_promises_no_clock_where_there_is_none(club, solitary):
    club.channel = club.discord.add_dm(club.ann) if solitary else club.discord.add_guest_place(club.ann, club.bob)
    await club.begin(*([] if solitary else [club.bob]))
    (menu,) = with_verb(await club.options(club.ann), "pace")
    offered = [option["label"] for option in menu["options"]]
    assert len(set(offered)) == 3 and all(label.startswith("No clock") for label in offered)
    await club.choose(club.ann, "pace", "fast")
    assert "No clock; cards are drawn for all" in club.text and "30 seconds" not in text_of(club.board)
