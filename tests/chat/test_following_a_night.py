"""What the room is told while a tournament runs, and what its organiser can do."""

from dataclasses import replace

import pytest

from bot.features.tournaments import lifecycle
from bot.features.tournaments.standings_words import standing_rows
from bot.features.tournaments.state import Stage
from bot.table import endings
from bot.table.clock import DAY, HOUR, MINUTE
from bot.table.refusals import Refusal
from bot.table.state import Actor
from bot.words.language import ENGLISH
from tests.support.club import answer_to, labels, private
from tests.support.loopback.wire import DEFAULT_PERMS, SEND, text_of
from tests.support.tournament import Night


async def chat(club, lines):
    for _ in range(lines):
        await club.discord.say(club.eve, club.channel, "hello")
    await club.settled()


async def test_the_message_says_who_sits_where_and_comes_down_when_buried(club):
    night = await Night(club).open(7)
    await night.press(club.ann, "Start")
    for heat in (await night.event()).heats:
        (line,) = [line for line in night.text.splitlines() if f"<#{heat.thread}>" in line]
        assert line.endswith(", ".join(club.people[person]["username"] for person in heat.people))
    first = night.message["id"]
    await chat(club, 4)
    await club.wait(2 * MINUTE)
    assert night.message["id"] == first
    await chat(club, 1)
    await club.wait(15)
    assert club.discord.messages(club.channel)[-1:] == club.public == [night.message]
    moved = night.message["id"]
    await chat(club, 9)
    await club.wait(15)
    assert night.message["id"] == moved


async def test_the_command_at_a_table_gives_the_standings_with_no_ranks_before_a_result(club):
    night = await Night(club).open(8)
    await night.press(club.ann, "Start")
    thread = club.discord.threads()[0]
    before = private(await club.slash(club.eve, "sorry tournament", thread))
    assert before.count("` –`") == 8
    await night.play(slice(1))
    after = private(await club.slash(club.eve, "sorry tournament", thread))
    assert after.count("` –`") == 4
    assert "` 1`" in after


async def test_the_organiser_holds_the_next_round_for_an_hour_at_most(club):
    night = await Night(club).open(4)
    await night.press(club.ann, "Start")
    await night.manage(club.ann, "Hold the next round")
    await night.play()
    await club.restart()
    await club.wait(HOUR - MINUTE)
    assert "A break" in night.text
    await club.wait(MINUTE)
    assert "Round 2 of 3" in night.text
    await night.play()
    await club.wait(MINUTE)
    assert "Round 3 of 3" in night.text


async def test_the_final_names_the_champion_and_the_podium_pings_its_three(club):
    night = await Night(club).open(8, rounds=2)
    await night.press(club.ann, "Start")
    await night.play()
    assert not any("champion" in text_of(m) for t in club.discord.threads() for m in club.discord.messages(t))
    await club.wait(MINUTE)
    await night.play(slice(1))
    await club.press(club.ann, "End the tournament", (await night.press(club.ann, "End early")).message)
    event = await night.event()
    final = club.discord.channels[str(event.heats[2].thread)]
    name = club.people[event.champion]["username"]
    assert any(f"({name}) is the champion!" in text_of(message) for message in club.discord.messages(final))
    podium = club.public[-1]
    assert podium["content"].startswith(f"🏆 {name} is the champion!")
    assert sorted(podium["_pings"]) == sorted(str(row.person) for row in event.standings[:3])
    assert not set("🔴🟦🔶💚") & set(text_of(podium))


async def test_a_league_tells_of_each_round_and_its_final_and_its_games_can_be_watched(club):
    night = await Night(club).open(4, rounds=3, pace="slow")
    await night.press(club.ann, "Start")
    await club.wait(5 * HOUR)
    listed = private(await club.slash(club.eve, "sorry games")).partition("Games to watch")[2]
    assert all(person["username"] in listed for person in night.people)
    for _round in range(2):
        await night.play()
        await club.restart()
        await club.wait(MINUTE)
    lines = [text_of(message) for message in club.public if not labels(message)]
    assert len(lines) == 3
    assert "Round 1 of 3 is over" in lines[0]
    assert "Round 2 of 3 is over" in lines[1]
    assert "The final has begun" in lines[2]


async def test_a_removed_entrant_cannot_rejoin_even_after_being_forgotten(club):
    night = await Night(club).open(5)
    pest = night.people[1]
    await night.remove(club.ann, pest)
    assert "Signed up (4)" in night.text
    assert "Your tournaments" not in private(await club.slash(pest, "sorry games"))
    await club.press(pest, "Forget me", (await club.slash(pest, "sorry forget")).message)
    assert pest["id"] not in await club.dump()
    assert "were removed" in private(await night.press(pest, "Join"))


async def test_removal_leaves_the_game_in_play_alone_and_everyone_sees_it(club):
    night = await Night(club).open(5)
    await night.press(club.ann, "Start")
    pest = night.people[1]
    await night.remove(club.ann, pest)
    assert "Your games" in text_of(answer_to(await club.slash(pest, "sorry board")))
    await night.play()
    assert "removed" in night.text
    await club.wait(MINUTE)
    event = await night.event()
    assert event.stage is Stage.ROUND
    assert int(pest["id"]) not in event.heats[-1].people


async def test_a_buried_message_is_edited_where_the_bot_may_not_post(club):
    night = await Night(club).open(4, rounds=2)
    await night.press(club.ann, "Start")
    await club.discord.set_bot_permissions(club.channel, DEFAULT_PERMS & ~SEND)
    await chat(club, 6)
    await night.play()
    await club.wait(MINUTE)
    assert "Round 2 of 2" in night.text


async def test_a_leagues_line_that_failed_and_is_out_of_date_is_not_tried_for_ever(club):
    night = await Night(club).open(8, rounds=2, pace="slow")
    await night.press(club.ann, "Start")
    await night.play()
    await club.discord.set_bot_permissions(club.channel, DEFAULT_PERMS & ~SEND)
    await club.settled()
    await club.wait(MINUTE)
    await night.play(slice(1))
    await club.wait(HOUR)
    assert (await club.database.fetch("SELECT due FROM tournaments"))[0][0] > club.now


async def test_an_organiser_who_plays_cannot_remove_a_rival_but_a_manager_can(club):
    night = await Night(club).open(8, rounds=2)
    await night.press(club.ann, "Start")
    await night.play()
    event, ann = await night.event(), Actor(int(club.ann["id"]), club.now)
    top, *_between, last = (row.person for row in event.standings)
    event, low, high = replace(event, organiser=last), replace(ann, user=last), replace(ann, user=top)
    with pytest.raises(Refusal, match="OWN_INTEREST"):
        lifecycle.remove(event, low, top)
    forgotten = lifecycle.forget(lifecycle.remove(event, replace(low, manager=True), top), top)
    assert forgotten.has_removed(top) and top not in forgotten.people
    assert "removed" in standing_rows(ENGLISH, forgotten)[0]
    event = replace(event, organiser=top)
    for row in event.standings[4:]:
        event = lifecycle.remove(event, high, row.person)
    with pytest.raises(Refusal, match="OWN_INTEREST"):
        lifecycle.remove(event, high, event.standings[3].person)


async def test_in_a_league_someone_who_missed_their_one_turn_scores_nothing(club):
    night = await Night(club).open(4, rounds=1, pace="slow")
    await night.press(club.ann, "Start")
    (club.channel,) = club.discord.threads()
    late = (await club.table()).awaited
    await club.wait(4 * DAY)
    assert (await club.table()).seat_of(late).missed == 1
    await night.play(how=endings.time_up)
    (row,) = [row for row in (await night.event()).standings if row.person == late]
    assert (row.points, row.missed) == (0, 1)
    assert "time ran out" in text_of(club.public[0])


async def test_beating_only_people_who_never_came_is_no_title(club):
    night = await Night(club).open(4, rounds=1)
    await night.press(club.ann, "Start")
    (club.channel,) = club.discord.threads()
    while [seat.away for seat in (await club.table()).seats].count(True) < 3:
        table = await club.table()
        await (club.tap(club.ann) if table.awaited == int(club.ann["id"]) else club.wait(31))
    await night.play()
    event = await night.event()
    assert event.standings[0].person == int(club.ann["id"])
    assert not event.open
    assert event.champion is None
