"""Playable time and backing off, as plain functions."""

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.features.learning.puzzles.days import QUIET_DAYS, Daily, Streak
from bot.table import playable
from bot.table.backoff import REFUSALS_TO_GIVE_UP, Backoff
from bot.table.clock import DAY, HOUR, MINUTE
from bot.table.playable import LONG_GAP, OUTAGES_KEPT, TIME_TO_RETURN, Outages, Span

SPANS = st.lists(st.builds(lambda began, length: Span(began, began + length), st.integers(0, 200), st.integers(0, 50)))


def seconds_in(spans):
    return {second for span in spans for second in range(span.began, span.ended)}


@settings(derandomize=True, max_examples=200)
@given(SPANS, st.integers(0, 100), st.integers(100, 200))
def test_lost_time_is_each_second_that_no_uptime_covers(uptime, since, now):
    lost = playable.lost_time(playable.gaps_between(uptime, since, now), since)
    assert lost == len(set(range(since, now)) - seconds_in(uptime))


def test_two_reports_of_one_gap_count_once():
    assert playable.lost_time([Span(100, 160), Span(130, 190)], since=0) == 90


def test_only_a_long_gap_brings_time_to_return():
    assert playable.lost_time([Span(0, LONG_GAP)], since=0) == LONG_GAP
    assert playable.lost_time([Span(0, LONG_GAP + 1)], since=0) == LONG_GAP + 1 + TIME_TO_RETURN


def test_a_turn_that_began_at_the_very_end_of_a_long_gap_has_all_the_time_to_return():
    gaps = playable.gaps_between([Span(0, 10), Span(DAY, DAY + 5)], since=DAY - 2, now=DAY + 5)
    assert playable.lost_time(gaps, since=DAY - 2) == 2 + TIME_TO_RETURN


def test_a_wait_that_began_after_a_long_gap_gets_nothing_for_it():
    assert playable.lost_time([Span(0, DAY)], since=DAY + 1) == 0


def test_an_outage_runs_from_its_first_failure_to_its_recovery():
    outages = Outages().failing(10).failing(20)
    assert outages.until(25) == (Span(10, 25),)
    assert outages.recovered(30).recovered(40).until(50) == (Span(10, 30),)


def test_failures_wait_twice_as_long_each_time_up_to_a_quarter_of_an_hour():
    backoff = Backoff()
    waits = []
    for _ in range(11):
        backoff = backoff.failed(0)
        waits.append(backoff.next_try)
    assert waits == [2, 4, 8, 16, 32, 64, 128, 256, 512, 15 * MINUTE, 15 * MINUTE]


def test_a_refusal_is_retried_rarely_and_then_only_when_woken():
    backoff = Backoff()
    waits = []
    for _ in range(REFUSALS_TO_GIVE_UP):
        backoff = backoff.refused(0)
        waits.append(backoff.next_try)
    assert waits == [15 * MINUTE, HOUR, 4 * HOUR, 16 * HOUR, *[DAY] * 25, None]
    assert not backoff.allows_a_try(1000 * DAY)
    assert backoff.woken().allows_a_try(0)


def test_time_in_which_the_bot_was_away_does_not_count_against_a_streak():
    streak = Streak(day=10, days=4, at=10 * DAY)
    three_hours = [Span(11 * DAY + 18 * HOUR, 11 * DAY + 21 * HOUR)]
    assert streak.length(12 * DAY + 3 * HOUR, three_hours) == 4
    assert streak.length(12 * DAY + 4 * HOUR, three_hours) == 0


def posts_made(days, gaps=()):
    daily = Daily(1).moved_to(5, days[0], "en")
    made = 0
    for day in days:
        if daily.wanted:
            daily = daily.went_out(day, gaps)
            made += 1
    return made


def test_a_quiet_week_is_seven_posts_that_people_could_answer():
    assert posts_made(range(100, 130)) == QUIET_DAYS
    assert posts_made([100, 101, *range(120, 150)]) == QUIET_DAYS
    assert posts_made(range(100, 130), [Span(101 * DAY + HOUR, 102 * DAY)]) == QUIET_DAYS + 1


def test_no_time_is_lost_from_a_long_run_of_outages():
    outages = Outages()
    for began in range(0, 25 * 100, 100):
        outages = outages.failing(began).recovered(began + 20)
    assert len(outages.past) == OUTAGES_KEPT
    assert sum(span.ended - span.began for span in outages.past) == 25 * 20
