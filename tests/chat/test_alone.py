"""A friendly game's end, and what brings someone who plays alone back."""

import re
from dataclasses import replace

from bot.features.learning.puzzles import store as puzzles
from bot.features.learning.puzzles.days import day_of
from bot.features.standings import store as standings
from bot.store import guilds
from bot.table import turns
from bot.table.clock import DAY, HOUR, MINUTE
from bot.table.state import Actor, Need, Played, Status
from engine.computer.judge import judge
from engine.computer.players import Level
from engine.notation import move_code
from tests.support.club import Club, answer_to, labels, private, with_verb
from tests.support.learning import set_puzzles, some_puzzles
from tests.support.loopback.wire import text_of
from tests.support.positions import S
from tests.support.puzzle import post_daily_in, solve, tap
from tests.support.tournament import answer_the_time_zone

GRADING = re.compile("masterly|strong|solid|uneven|wild|[Bb]lunder|[Mm]istake|[Ii]naccurac")


def masterfully(table):
    played = Played(table)

    def step(table):
        if not table.awaited:
            return turns.computer_plays(table)
        if table.need is Need.DRAW:
            return turns.draw(table, Actor(table.awaited, 0))
        return turns.play(table, Actor(table.awaited, 0), table.step, move_code(judge(table.game.view()).best))

    while played.table.open:
        played = played.then(step)
    return played


async def whole_log(club, person):
    page = (await club.press(person, "Log")).message
    text = text_of(page)
    while any(control["label"] == "Previous" for control in with_verb(page, "log")):
        club.now += 2
        await club.press(person, "Previous", page)
        text += text_of(page)
    return text


async def test_nobody_is_graded_to_the_room_unless_the_game_is_rated(club):
    await club.begin(club.bob, casual=True)
    await club.hurry()
    assert not GRADING.search(club.text)
    assert not GRADING.search(await whole_log(club, club.eve))
    own = await whole_log(club, club.ann)
    assert {"Red" in line.partition("drew")[0] for line in own.splitlines() if GRADING.search(line)} == {True}
    assert GRADING.search(private(await club.press(club.ann, "Review")))
    assert "Luck" not in club.text
    details = private(await club.press(club.eve, "Details"))
    assert re.search(r"Red\*\* ann\nLuck: [+−]\d+ point", details)
    assert "percentage points" in details
    await club.begin(club.bob)
    await club.hurry()
    assert GRADING.search(club.text)


async def test_a_seven_is_split_in_two_taps_each_with_its_picture(club):
    await club.begin(club.bob)
    await club.rig("7", red=[5, 20, 35], yellow=[S] * 3)
    second = (await club.press(club.ann, "Split: A and C…")).message
    assert second["attachments"]
    await club.press(club.ann, "A 3, C 4", second)
    assert list((await club.table()).game.board[:3]) == [8, 20, 43]


async def test_a_typed_number_is_the_same_play_on_the_second_screen(club):
    await club.begin(club.bob, club.cat)
    await club.rig("11", red=[5, 20, S], yellow=[33, 36, 42], blue=[44, 50, S])
    second = (await club.press(club.ann, "Swap B…")).message
    label = [label for label in labels(second) if "swaps" in label][-1]
    await club.slash(club.ann, "swap", play=label.partition(" ")[0])
    assert label.partition(" · ")[2] in club.text


async def test_the_fingerprint_and_the_list_of_commands_are_behind_buttons(club):
    await club.begin(club.bob)
    options = await club.options(club.ann)
    assert "SHA-256" not in text_of(options)
    assert "SHA-256" in private(await club.press(club.ann, "Fair shuffle", options))
    shown = (await club.slash(club.ann, "sorry help")).message
    assert len(text_of(shown).split()) < 60
    listed = private(await club.press(club.ann, "All commands", shown))
    assert {name for name in club.bot.core.command_ids if f"/{name}" not in listed} == {
        "sorry help",
        "Challenge to Sorry!",
    }


async def test_the_next_level_is_offered_once_the_record_has_earned_it(database_url):
    async with Club(database_url) as club:
        await club.begin(level="normal", ways=["quick"])
        await club.hurry()
        assert "Try the expert" not in labels(club.board)
        async with club.database.transaction() as sql:
            for _win in range(3):
                await standings.add_versus(sql, 0, int(club.ann["id"]), Level.NORMAL, won=True)
        await club.press(club.ann, "Rematch")
        await club.hurry()
        await club.restart()
        assert "for the people who played" in private(await club.press(club.bob, "Try the expert"))
        await club.press(club.ann, "Try the expert")
        table = await club.table()
        assert (table.status, table.rules.quick) == (Status.PLAYING, True)
        assert [seat.level for seat in table.seats if seat.user is None] == [Level.EXPERT]


async def test_one_masterly_game_earns_it_too_and_other_options_opens_a_lobby(club):
    await club.begin(level="easy", rules="classic")
    await club.tables.change(int(club.channel["id"]), None, masterfully)
    assert "Try the normal level" in labels(club.board)
    panel = answer_to(await club.press(club.ann, "Other options"))
    await club.choose(club.ann, "level", "expert", message=panel)
    await club.press(club.ann, "Start")
    table = await club.table()
    assert table.rules.name == "classic"
    assert [seat.level for seat in table.seats if seat.user is None] == [Level.EXPERT]


async def test_the_chart_has_every_game_and_stats_has_at_most_eight_buttons(club):
    for _game in range(13):
        await club.wait(10)
        await club.slash(club.ann, "sorry new", opponent=club.discord.bot)
        await club.hurry()
    stats = (await club.slash(club.ann, "sorry stats")).message
    assert "over 13 games" in stats["attachments"][0]["description"]
    assert len(labels(stats)) <= 8
    assert labels((await club.press(club.ann, "Game 5", stats)).message) == ["Review", "Replay", "Export"]


async def test_someone_alone_in_their_own_lobby_can_replace_it(club):
    await club.slash(club.ann, "sorry new", computers=1)
    assert "already has a lobby" in private(await club.slash(club.cat, "sorry new"))
    stale = club.snapshot_of((await club.slash(club.ann, "sorry new")).message)
    await club.press(club.ann, "Replace it", (await club.slash(club.ann, "sorry new", opponent=club.bob)).message)
    assert "challenges" in club.text
    await club.press(club.ann, "Replace it", stale)
    assert (await club.table()).invited == [int(club.bob["id"])]


async def test_more_puzzles_gives_earlier_days_for_no_streak_and_with_no_search(database_url, monkeypatch):
    monkeypatch.delattr("bot.features.learning.puzzles.service.find_puzzles")
    async with Club(database_url) as club:
        today = day_of(club.now)
        for day in (today - 300, today - 1):
            await puzzles.add_day(club.database, day, some_puzzles())
        await club.wait(0)
        message = await solve(club, club.ann)
        for date in ("14 January", "21 March"):
            await club.restart(after=60)
            message = answer_to(await club.press(club.ann, "More puzzles", message))
            for _question in range(5):
                assert date in text_of(message)
                message = answer_to(await tap(club, club.ann, message, True))
            assert "no streak" in text_of(message)
        assert labels(message) == ["Today’s puzzle"]
        assert "streak: 1 day" in private(await club.slash(club.ann, "sorry stats"))


async def test_a_streak_lasts_48_playable_hours_whatever_the_date(club):
    await club.wait(DAY - club.now % DAY - 30 * MINUTE)
    await solve(club, club.ann)
    await club.wait(25 * HOUR)
    assert "streak: 2 days" in text_of(await solve(club, club.ann))
    await club.restart(after=5 * DAY)
    await club.wait(47 * HOUR)
    assert "streak: 3 days" in text_of(await solve(club, club.ann))
    await club.wait(49 * HOUR)
    assert "streak: 1 day" in text_of(await solve(club, club.ann))


async def test_the_verdict_stays_above_the_next_question_and_a_puzzle_reads_as_text(club):
    await set_puzzles(club)
    following = answer_to(await tap(club, club.ann, (await club.slash(club.ann, "sorry puzzle")).message, False))
    assert text_of(following).startswith("1/5 · **❌ Not the best**\n-# The best was: ")
    await club.press(club.ann, "Board as text", following)
    assert not following["attachments"]
    assert all(part in text_of(following) for part in ("from Home", "Slides:", "Then: "))
    third = private(await tap(club, club.ann, following, True))
    assert third.startswith("2/5 · **✅ Right!**")
    assert "Slides:" in third


async def test_a_server_chooses_the_hour_of_its_post_and_it_keeps_to_the_clock(club):
    settings = (await club.slash(club.mod, "sorry settings")).message
    await answer_the_time_zone(club, await club.press(club.mod, "Set the time zone", settings))
    panel = (await post_daily_in(club, club.channel)).message
    await club.choose(club.mod, "dailyhour", "9", message=panel)
    await club.restart(after=DAY)  # to 08:00 UTC, past the start of the puzzle's day
    await club.wait(6 * HOUR - 1)
    assert len(club.public) == 1
    await club.wait(11 * MINUTE)
    assert len(club.public) == 2


async def test_the_hour_waits_for_a_time_zone_and_follows_a_new_one(club):
    panel = (await post_daily_in(club, club.channel)).message
    assert not with_verb(panel, "dailyhour")
    asked = await club.press(club.mod, "Set the time zone", panel)
    panel = answer_to(await answer_the_time_zone(club, asked, 330, "Asia/Colombo"))
    assert not any(hour.get("default") for hour in with_verb(panel, "dailyhour")[0]["options"]), "it is at 05:30"
    panel = answer_to(await answer_the_time_zone(club, await club.press(club.mod, "Time zone", panel)))
    panel = answer_to(await club.choose(club.mod, "dailyhour", "9", message=panel))
    await answer_the_time_zone(club, await club.press(club.mod, "Time zone", panel), 0, "Europe/London")
    await club.wait(DAY + HOUR + 11 * MINUTE)  # to just after 09:00 UTC
    assert len(club.public) == 2


async def test_typing_a_twins_letter_offers_its_plays_and_a_hidden_number_plays_nothing_under_move(club):
    await club.begin(club.bob, club.cat)
    await club.rig("7", red=[S, 53, S], yellow=[S, 7, 39], blue=[S] * 3)
    assert "Which play" in private(await club.slash(club.ann, "split", play="c"))
    await club.rig("11", red=[5, 20, S], yellow=[33, 36, 42], blue=[44, 50, S])
    before = await club.table()
    assert private(await club.slash(club.ann, "move", play="5"))
    assert await club.table() == before
    await club.rig("7", red=[5, 20, 35], yellow=[S] * 3, blue=[S] * 3)
    await club.slash(club.ann, "move", play="2")
    assert "B forward 7" in club.text


async def test_a_post_whose_hour_was_missed_over_midnight_goes_out_late_and_the_next_on_time(club):
    await guilds.change_settings(club.database, int(club.guild["id"]), lambda old: replace(old, time_zone="UTC"))
    panel = (await post_daily_in(club, club.channel)).message
    await club.choose(club.mod, "dailyhour", "23", message=panel)
    await club.restart(after=2 * DAY - club.now % DAY + 5 * MINUTE)
    await club.wait(0)
    assert len(club.public) == 2
    await club.wait(23 * HOUR + 10 * MINUTE)
    assert len(club.public) == 3


async def test_just_after_midnight_more_puzzles_leaves_out_the_day_that_still_counts(club):
    await solve(club, club.ann)
    today = day_of(club.now)
    for day in (today - 1, today + 1):
        await puzzles.add_day(club.database, day, some_puzzles())
    finished = answer_to(await club.slash(club.ann, "sorry puzzle"))
    club.now = (today + 2) * 86_400 + 600
    assert "14 January" in text_of(answer_to(await club.press(club.ann, "More puzzles", finished)))
    await solve(club, club.bob)
    await club.database.execute("DELETE FROM puzzles WHERE day < ?", today + 1)
    assert "More puzzles" not in labels(answer_to(await club.slash(club.bob, "sorry puzzle")))
