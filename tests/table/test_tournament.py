from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.chat.screens.tournament import bulletin_message, podium_message
from bot.store.tournaments import TournamentForm
from bot.table import clock, endings, lobby, pairing, seating, tournament, votes
from bot.table.pairing import Score
from bot.table.refusals import Refusal
from bot.table.state import Actor, Options, Pace
from bot.table.tournament import Stage, Tournament
from tests.support.sitting import ANN, BOB, CAT, DAN, EVE, MOD, Sitting

ORGANISER = Actor(1, 0)


def begun(people, rounds=3, language="en"):
    event = Tournament(1, 2, 3, ORGANISER.user, Options(pace=Pace.FAST, language=language), rounds, 0)
    for person in people:
        event = tournament.join(event, Actor(person, 0))
    return tournament.start(event, ORGANISER, 1)


def at_a_table(people=(ANN, BOB, CAT, DAN)):
    event, game = begun(people), Sitting()
    game.table = tournament.table_for(event, 0, 7, 8, 0)
    game.change(lambda table: table)
    return tournament.follow(event, game.table, 0), game


def scored(event, game):
    (heat,) = tournament.follow(event, game.table, game.now).heats
    return {person: score.points for person, score in zip(heat.people, heat.scores, strict=True)}


@pytest.mark.parametrize(("people", "sizes"), [(4, [4]), (5, [3, 2]), (6, [3, 3]), (9, [3, 3, 3]), (11, [4, 4, 3])])
def test_tables_are_of_four_and_of_three_where_the_count_needs_it(people, sizes):
    assert pairing.table_sizes(people) == sizes


@pytest.mark.parametrize("size", [2, 3, 4])
def test_every_table_averages_the_same_points_whatever_its_ties(size):
    rng = Random(size)
    for _ in range(100):
        left = [rng.randrange(3) for _ in range(size)]
        assert sum(pairing.points(1 + sum(o < own for o in left), left.count(own), size) for own in left) == 6 * size


@pytest.mark.parametrize("count", range(4, 65))
def test_five_rounds_at_every_head_count(count):
    rng, people = Random(count), range(10**18, 10**18 + count)
    event = begun(people, 5, rng.choice(["en", "es"])).with_names(dict.fromkeys(people, "_" * 32))
    for number in range(1, 6):
        heats, ranked = event.heats[-len(event.unfinished) :], [row.person for row in event.standings]
        sizes = [len(heat.people) for heat in heats]
        assert sorted(person for heat in heats for person in heat.people) == list(people)
        assert len(heats) == (count + 3) // 4 and (set(sizes) <= {3, 4} or count == 5) and sizes[0] == max(sizes)
        assert [heat.final for heat in heats] == [number == 5] + [False] * (len(heats) - 1)
        firsts = Counter(heat.people[0] for heat in event.heats if heat.round < number)
        for heat in heats:
            assert set(heat.people) == {ranked.pop(0) for _ in heat.people}
            assert firsts[heat.people[0]] == min(firsts[person] for person in heat.people)
        for index, heat in event.unfinished.items():
            places = rng.sample(range(1, len(heat.people) + 1), len(heat.people))
            scores = tuple(Score(p, pairing.points(p, 1, len(places)), rng.randint(-90, 90)) for p in places)
            event = tournament._with_heat(event, index, replace(heat, thread=10**18, scores=scores), 0)
        assert sum(row.points for row in event.standings) == 6 * count * number
        assert len("".join(part for part in bulletin_message(event, {}).parts if isinstance(part, str))) < 4000
        assert TournamentForm.read(TournamentForm.write(event)) == event
        event = tournament.in_time(event, 60)
    final = next(heat for heat in event.heats if heat.final)
    assert final.scores[final.people.index(event.champion)].place == 1 and podium_message(event).parts
    rest = [(row.points, row.lead) for row in event.standings[len(final.people) - 1 :]]
    assert rest == sorted(rest, reverse=True)


def test_the_first_round_is_drawn_at_random():
    assert len({begun(range(1, 17)).heats[0].people for _ in range(5)}) > 1


def test_a_tournament_takes_four_to_sixty_four():
    for people in (range(3), range(65)):
        with pytest.raises(Refusal, match=r"TOO_FEW|EVENT_FULL"):
            begun(people)


def test_a_no_show_comes_last_with_nothing_and_sits_out_until_they_rejoin():
    event, game = at_a_table()
    while game.table.open:
        game.tap() if game.table.awaited in (ANN, BOB) else game.wait(30)
    points = scored(event, game)
    assert (points[CAT], points[DAN], points[ANN] + points[BOB]) == (0, 0, 20)
    event = tournament.follow(event, game.table, 0)
    for person in (CAT, EVE):
        event = tournament.join(event, Actor(person, 0))
    assert set(tournament.in_time(event, 60).heats[-1].people) == {ANN, BOB, CAT, EVE}


def test_those_who_drop_out_rank_below_those_who_stay_and_a_result_counts_once():
    event, game = at_a_table()
    game.enter()
    for person in (CAT, ANN, DAN):
        game.do(person, seating.resign)
    assert scored(event, game) == {BOB: 12, DAN: 8, ANN: 4, CAT: 0}
    once = tournament.follow(event, game.table, 0)
    assert tournament.follow(once, game.table, 5) == once and once.stage is Stage.INTERVAL


@pytest.mark.parametrize(
    "ending", [endings.time_up, endings.channel_gone, lambda t: endings.end(t, Actor(MOD, 0, True))]
)
def test_a_game_that_is_cut_short_is_placed_by_squares_to_go(ending):
    event, game = at_a_table()
    start = ["start"] * 3
    game.rig("5", red=["home", "start", "start"], blue=[25, "start", "start"], yellow=start, green=start)
    game.change(ending)
    points = scored(event, game)
    assert [points[seat.user] for seat in game.table.seats] == [12, 8, 2, 2] and "squares to go" in game.text


def test_nobody_at_a_table_can_stall_it_or_hand_it_on():
    _event, game = at_a_table()
    game.enter()
    host, other = game.table.host, next(user for user in game.table.users if user != game.table.host)
    game.do(other, seating.leave)
    for person, action, arguments in [
        (host, clock.pause, {}),
        (MOD, clock.pause, {}),
        (host, endings.end, {}),
        (host, votes.vote_to_end, {}),
        (host, votes.set_pace, {"pace": Pace.NONE}),
        (EVE, seating.join, {}),
    ]:
        assert "A tournament game" in game.refused(person, action, **arguments)
    game.finish()
    assert "Rematch" not in game.labels and "A tournament game" in game.refused(host, lobby.rematch, game=9)


def test_being_forgotten_changes_nobody_elses_standing():
    event, game = at_a_table()
    game.finish()
    event = tournament.follow(event, game.table, 0)
    after = tournament.forget(tournament.forget(event, ANN), BOB)
    assert [row[1:] for row in after.standings] == [row[1:] for row in event.standings]
    assert after.people == {ORGANISER.user, CAT, DAN}
