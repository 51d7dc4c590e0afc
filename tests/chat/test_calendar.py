"""Tournaments that start by themselves, and repeat each week."""

from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.features.tournaments.calendar.weekly import next_week
from bot.features.tournaments.state import Closure, Stage
from bot.table.clock import DAY, HOUR, MINUTE
from tests.support.club import Club, answer_to, labels, private, with_verb
from tests.support.loopback.wire import DEFAULT_PERMS, MANAGE_EVENTS, text_of
from tests.support.passing_time import serve_once
from tests.support.tournament import Night, answer_the_time_zone, season_table

NEW_YORK = ZoneInfo("America/New_York")  # where the Club's time is 03:00 on Friday 15 January 2027


def local(time):
    return datetime.fromtimestamp(time, NEW_YORK).strftime("%a %m-%d %H:%M")


def reminders(club):
    return [message for message in club.public if "about to start" in text_of(message) and message["_pings"]]


async def weekly(club, count=4, **options):
    await answer_the_time_zone(
        club, await club.slash(club.mod, "sorry tournament", starts="8pm", repeat="weekly", **options)
    )
    night = Night(club)
    await night.sign_up(count)
    return night


async def test_twelve_weekly_nights_run_unattended_across_a_change_of_the_clocks(database_url):
    rng = Random(12)
    async with Club(database_url) as club:

        async def perhaps_restart():
            if rng.random() < 0.25:
                await club.restart(after=rng.choice([0, 5, 40]))
                await club.wait(0)

        night = await weekly(club, 7, rounds=2, name="Friday club")
        everyone, starts, expected = night.people, [], {}
        for week in range(12):
            coming = everyone if week == 0 else rng.sample(everyone, rng.randint(4, 7))
            for person in coming if week else ():
                await night.press(person, "Join")
            event = await night.event()
            starts.append(event.starts)
            await perhaps_restart()
            await club.wait(event.starts - 10 * MINUTE - club.now)
            await perhaps_restart()
            assert sorted(reminders(club)[week]["_pings"]) == sorted(person["id"] for person in coming)
            await club.wait(event.starts - club.now)
            for _round in range(2):
                await perhaps_restart()
                await night.play()
                await perhaps_restart()
                await club.wait(2 * MINUTE)
            for place, row in enumerate((await night.event(event.id)).standings):
                name = club.people[row.person]["username"]
                expected[name] = expected.get(name, 0) + (10, 7, 5, 3, 1, 1, 1)[place]
        assert {local(start)[:3] + local(start)[-6:] for start in starts} == {"Fri 20:00"}
        assert starts[-1] - starts[0] == 11 * 7 * DAY - HOUR
        kinds = "".join("P" if "is the champion" in text_of(m) else "M" if labels(m) else "r" for m in club.public)
        assert kinds.count("P") == kinds.count("r") == 12
        assert kinds.count("M") == 13
        assert kinds.endswith("PM")
        assert await season_table(club) == expected


@pytest.mark.parametrize("hour", ["20:00", "8:00"])
async def test_a_weekly_time_that_was_typed_in_utc_stays_in_utc(club, hour):
    asked = await club.slash(club.mod, "sorry tournament", starts=f"12 march {hour} utc", repeat="weekly")
    answer = answer_to(await answer_the_time_zone(club, asked))
    if hour == "8:00":
        await club.press(club.mod, labels(answer)[1], answer)
    event = await Night(club).event()
    assert next_week(event, event.starts).starts == event.starts + 7 * DAY, "though New York's clocks go forward"


async def test_a_time_from_now_needs_no_zone_and_pings_once_ten_minutes_before(club):
    night = await Night(club).open(4, starts="in 20 minutes")
    assert f"<t:{int(club.now) + 1200}:F>" in night.text
    assert "Start" not in labels(night.message)
    await club.wait(10 * MINUTE - 1)
    assert reminders(club) == []
    await club.wait(1)
    await night.press(club.eve, "Join")
    await club.restart(after=20)
    await club.wait(10 * MINUTE - 21)
    assert [len(message["_pings"]) for message in reminders(club)] == [4]
    assert (await night.event()).stage is Stage.SIGN_UP
    await club.wait(1)
    assert len(club.discord.threads()) == 2


async def test_with_too_few_people_it_says_so_below_the_reminder_and_closes(club):
    night = await Night(club).open(3, starts="in 20 minutes")
    await club.wait(10 * MINUTE)
    assert "needs 1 more person" in text_of(reminders(club)[0])
    await club.wait(10 * MINUTE)
    assert "Fewer than four" in text_of(club.public[-1])
    assert len(club.public) == 2
    assert not (await night.event()).open


async def test_the_zone_is_asked_for_once_and_only_the_settings_change_it(club):
    first = await club.slash(club.ann, "sorry tournament", starts="friday 8pm", name="Cup")
    late = await club.slash(club.bob, "sorry tournament", club.other_channel, starts="friday 8pm")
    assert club.public == []
    await club.restart()
    await answer_the_time_zone(club, first)
    assert "Cup" in text_of(club.public[0])
    await answer_the_time_zone(club, late, 540, "Asia/Tokyo")
    assert local((await Night(club).event()).starts) == "Fri 01-15 20:00"

    settings = await club.slash(club.mod, "sorry settings")
    await answer_the_time_zone(
        club, await club.press(club.mod, "Time zone: New York", settings.message), 60, "Europe/Paris"
    )
    (entry,) = await club.discord.autocomplete(club.ann, club.channel, "sorry tournament", "starts", "friday 8pm")
    assert entry["name"] == "Fri 15 Jan 20:00 (Paris) · in 11 hours ← friday 8pm"


async def test_a_time_that_could_mean_two_things_is_a_question_and_a_past_one_is_refused(club):
    asked = await answer_the_time_zone(club, await club.slash(club.ann, "sorry tournament", starts="saturday at 8"))
    assert labels(answer_to(asked)) == ["Sat 16 Jan 08:00 (New York)", "Sat 16 Jan 20:00 (New York)"]
    assert "has passed" in private(await club.slash(club.ann, "sorry tournament", starts="today 1am"))
    assert club.public == []
    await club.press(club.ann, "20:00", answer_to(asked))
    assert local((await Night(club).event()).starts) == "Sat 01-16 20:00"


async def test_a_question_that_has_lapsed_says_so(club):
    asked = await club.slash(club.ann, "sorry tournament", starts="8pm")
    await club.wait(2 * HOUR)
    assert "too old" in private(await answer_the_time_zone(club, asked))


async def test_weekly_takes_manage_server_or_manage_events_and_a_time(club):
    host = club.discord.add_user("host", permissions=DEFAULT_PERMS | MANAGE_EVENTS)
    assert "Manage Events" in private(await club.slash(club.ann, "sorry tournament", starts="8pm", repeat="weekly"))
    assert "needs `starts`" in private(await club.slash(host, "sorry tournament", repeat="weekly"))
    await answer_the_time_zone(club, await club.slash(host, "sorry tournament", starts="in 2 hours", repeat="weekly"))
    assert "every week" in text_of(club.public[0])


async def test_a_week_can_be_skipped_and_the_series_stopped(club):
    night = await weekly(club)
    assert "Only the organiser" in private(await night.press(club.ann, "Manage"))
    asked = club.snapshot_of(await night.manage(club.mod, "Skip this week"))
    for _twice in range(2):
        await club.press(club.mod, "Skip this week", asked)
        await club.wait(0)
    assert "skipped" in text_of(club.public[0])
    assert [len(pinged) for pinged in club.pings] == [4]
    assert local((await night.event()).starts) == "Fri 01-22 20:00"
    await club.press(club.mod, "Stop repeating", await night.manage(club.mod, "Stop repeating"))
    last = await night.event()
    await club.wait(last.starts - club.now)
    assert (await night.event()).id == last.id
    assert "Open another" in text_of(club.public[-1])


async def test_it_stops_after_three_empty_weeks_in_a_row(club):
    night = await weekly(club, 0, rounds=1)
    for people in (0, 0, 4, 0, 0, 0):
        await night.sign_up(people)
        await club.wait((await night.event()).starts - club.now)
        await night.play()
    assert (await night.event()).closure is Closure.DIED_OUT
    assert "no longer repeats" in text_of(club.public[-1])
    assert await club.database.fetch("SELECT id FROM tournaments WHERE due IS NOT NULL") == []


async def test_after_short_downtime_people_still_get_their_ten_minutes(club):
    night = await Night(club).open(4, starts="in 20 minutes")
    await club.restart(after=30 * MINUTE)
    await club.wait(0)
    assert len(reminders(club)) == 1
    assert f"<t:{int(club.now) + 600}:R>" in night.text
    await club.wait(10 * MINUTE)
    assert (await night.event()).stage is Stage.ROUND


@pytest.mark.parametrize(("down", "following"), [(26 * HOUR, "01-22"), (30 * DAY, "02-19")])
async def test_after_long_downtime_it_is_called_off_and_the_next_week_opens(club, down, following):
    night = await weekly(club)
    await club.restart(after=down)
    await club.wait(0)
    called_off, sign_up = club.public
    assert "was called off" in text_of(called_off)
    assert "Signed up (0)" in text_of(sign_up)
    assert local((await night.event()).starts) == f"Fri {following} 20:00"


async def test_a_reminder_whose_reply_was_lost_in_a_crash_is_not_sent_again(club):
    await Night(club).open(4, starts="in 20 minutes")
    ((unsent,),) = await club.database.fetch("SELECT messages FROM tournaments")
    await club.wait(10 * MINUTE)
    await club.database.execute("UPDATE tournaments SET messages = ?, due = 0", unsent)
    await club.restart(after=12 * MINUTE)
    await club.wait(0)
    assert len(reminders(club)) == 1


async def test_the_club_goes_on_without_its_organiser_and_no_entrant_can_stop_it(club):
    night = await weekly(club, rounds=1)
    await club.press(club.mod, "Forget me", (await club.slash(club.mod, "sorry forget")).message)
    assert "Only the organiser" in private(await night.press(club.ann, "Manage"))
    await club.wait((await night.event()).starts - club.now)
    await night.play()
    assert (await night.event()).awaits_its_time
    assert club.mod["id"] not in await club.dump()


async def test_a_deleted_channel_ends_the_series(club):
    night = await weekly(club)
    await club.discord.delete_channel(club.channel)
    await club.settled()
    await club.wait((await night.event()).starts - club.now)
    await club.wait(HOUR)
    assert await club.database.fetch("SELECT DISTINCT open, due FROM tournaments") == [(0, None)]


async def test_a_name_stays_text_and_is_not_drawn(club, monkeypatch):
    drawn = []
    monkeypatch.setattr("render.pen.Pen.text", lambda pen, at, text, *more, **named: drawn.append(text))
    night = await Night(club).open(4, rounds=1, name="**@everyone** [x](https://x.y)\n# Zed")
    assert r"\*\*\@everyone\*\* \[x\]\(https\:\/\/x\.y\) \# Zed" in night.text
    await night.press(club.ann, "Start")
    await night.play()
    assert "Zed" in text_of(club.public[-1])
    assert "Tournament champion" in drawn
    assert not any("Zed" in text for text in drawn)


async def test_a_reminder_that_could_not_be_sent_before_downtime_still_gives_ten_minutes(club):
    night = await Night(club).open(4, starts="in 20 minutes")
    club.discord.fail("POST", "/channels/*/messages", 503)
    await serve_once(club, 10 * MINUTE)
    assert reminders(club) == []
    await club.restart(after=20 * MINUTE)
    await club.wait(0)
    assert len(reminders(club)) == 1
    assert (await night.event()).deadline == club.now + 10 * MINUTE


async def test_a_night_that_downtime_cut_between_rounds_does_not_go_on_at_dawn(club):
    night = await weekly(club)
    await club.wait((await night.event()).starts - club.now)
    await night.play()
    await club.restart(after=9 * HOUR)
    await club.wait(0)
    assert "out of reach for too long" in night.channel_text
    assert (await night.event()).awaits_its_time
    assert await club.database.fetch("SELECT id FROM games WHERE status = 'playing'") == []


async def test_a_series_stops_once_its_channel_is_no_longer_allowed(club):
    night = await weekly(club, 0)
    panel = (await club.slash(club.mod, "sorry settings")).message
    await club.use(club.mod, with_verb(panel, "server")[-1], panel, [club.other_channel["id"]])
    await club.wait((await night.event()).starts - club.now)
    assert "no longer allows games here" in text_of(club.public[-1])
    assert not (await night.event()).open


async def test_calling_it_off_tells_the_entrants_below_the_reminder(club):
    night = await Night(club).open(5, starts="in 20 minutes")
    await club.wait(11 * MINUTE)
    await club.press(club.ann, "End the tournament", (await night.press(club.ann, "End early")).message)
    await club.wait(0)
    assert "has been called off" in text_of(club.public[-1])
    assert len(club.public[-1]["_pings"]) == 5


async def test_the_time_zone_menu_names_the_readers_own_cities_first(club):
    club.discord.users[club.mod["id"]]["locale"] = "ru"
    asked = await club.slash(club.mod, "sorry tournament", starts="friday 8pm")
    notes = {each["value"]: each["description"] for each in with_verb(asked.message, "eventclock")[1]["options"]}
    assert "Москва" in notes["180"]


@pytest.mark.parametrize("label", ["Skip this week", "Stop repeating"])
async def test_a_manager_who_has_lost_the_permission_cannot_skip_or_stop_a_series(club, label):
    night = await weekly(club, 0)
    club.discord.users[club.bob["id"]]["permissions"] = club.discord.users[club.mod["id"]]["permissions"]
    asked = await night.manage(club.bob, label)
    club.discord.users[club.bob["id"]]["permissions"] = DEFAULT_PERMS
    before = await night.event()
    assert "Only the organiser" in private(await club.press(club.bob, label, asked))
    assert await night.event() == before


async def test_a_week_that_has_begun_since_the_question_is_not_skipped(club):
    night = await weekly(club)
    event = await night.event()
    await club.wait(event.starts - MINUTE - club.now)
    asked = await night.manage(club.mod, "Skip this week")
    await club.wait(MINUTE)
    await club.press(club.mod, "Skip this week", asked)
    assert (await night.event(event.id)).stage is Stage.ROUND
