from collections import Counter
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest

from bot.features.tournaments import lifecycle as tournament
from bot.features.tournaments import pairing
from bot.features.tournaments.games import table_for
from bot.features.tournaments.pairing import Score
from bot.features.tournaments.screens import podium_message, tournament_message
from bot.features.tournaments.standings_words import standing_rows
from bot.features.tournaments.state import Stage, Tournament
from bot.features.tournaments.store import TournamentForm
from bot.table import challenges, clock, endings, results, seating, votes
from bot.table.refusals import Refusal
from bot.table.state import Actor, Options, Pace
from bot.words.language import ENGLISH
from engine import Colour
from tests.support.sitting import ANN, BOB, CAT, DAN, EVE, MOD, Sitting

ORGANISER = Actor(1, 0)


def begun(people, rounds=3, language="en"):
    event = Tournament(1, 2, 3, ORGANISER.user, Options(pace=Pace.FAST, language=language), rounds, 0)
    for person in people:
        event = tournament.join(event, Actor(person, 0))
    return tournament.start(event, ORGANISER, 1)


def at_a_table(people=(ANN, BOB, CAT, DAN)):
    event, game = begun(people), Sitting()
    game.table = table_for(event, 0, 7, 8, 0)
    game.change(lambda table: table)
    return tournament.note_game(event, game.table, 0), game


def scored(event, game):
    (heat,) = tournament.note_game(event, game.table, game.now).heats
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
    event = begun(people, 5, rng.choice(["en", "es"])).with_names(dict.fromkeys(people, rng.choice("_😈") * 32))
    for number in range(1, 6):
        heats, ranked = event.heats[-len(event.unfinished) :], [row.person for row in event.standings]
        sizes = [len(heat.people) for heat in heats]
        assert sorted(person for heat in heats for person in heat.people) == list(people)
        assert len(heats) == (count + 3) // 4 and (set(sizes) <= {3, 4} or count == 5) and sizes[0] == max(sizes)
        assert [heat.final for heat in heats] == [number == 5] + [False] * (len(heats) - 1)
        firsts = Counter(heat.people[0] for heat in event.heats if heat.round < number)
        points = {row.person: row.points for row in event.standings}
        for heat in heats:
            by_rank = [ranked.pop(0) for _ in heat.people]
            assert set(heat.people) == set(by_rank) or not (heat.final or len(set(sizes)) == 1)
            assert all(points[by_rank[-1]] - 12 <= points[person] <= points[by_rank[0]] + 12 for person in heat.people)
            assert firsts[heat.people[0]] == min(firsts[person] for person in heat.people)
        for index, heat in event.unfinished.items():
            places = rng.sample(range(1, len(heat.people) + 1), len(heat.people))
            scores = tuple(Score(p, pairing.points(p, 1, len(places)), rng.randint(-90, 90)) for p in places)
            event = tournament._with_heat(event, index, replace(heat, thread=10**18, scores=scores), 0)
        assert sum(row.points for row in event.standings) == 6 * count * number
        assert tournament_message(event, {}).fits
        assert TournamentForm.read(TournamentForm.write(event)) == event
        event = tournament.apply_deadline(event, 60)
    final = next(heat for heat in event.heats if heat.final)
    assert final.scores[final.people.index(event.champion)].place == 1 and podium_message(event).parts
    rest = [(row.points, row.lead) for row in event.standings[len(final.people) - 1 :]]
    assert rest == sorted(rest, reverse=True)


def with_round_played(event, rng):
    for index, heat in event.unfinished.items():
        places = rng.sample(range(1, len(heat.people) + 1), len(heat.people))
        scores = tuple(Score(p, pairing.points(p, 1, len(places)), rng.randint(-90, 90)) for p in places)
        event = tournament._with_heat(event, index, replace(heat, scores=scores), 0)
    return event


@pytest.mark.parametrize("count", [5, 7, 11, 15])
def test_nobody_has_the_smallest_table_in_both_of_the_first_two_rounds(count):
    rng = Random(count)
    for _ in range(50):
        first = with_round_played(begun(range(1, count + 1)), rng)
        second = tournament.apply_deadline(first, 60)
        assert not set(first.heats[-1].people) & set(second.heats[-1].people)


@pytest.mark.parametrize("count", [5, 8, 11, 16])
def test_each_place_that_points_do_not_explain_shows_its_reason(count):
    rng = Random(count)
    for _ in range(30):
        event = begun(range(1, count + 1))
        for _round in range(3):
            event = tournament.apply_deadline(with_round_played(event, rng), 60)
        rows = list(zip(event.standings, standing_rows(ENGLISH, event), strict=True))
        for (above, above_text), (below, below_text) in pairwise(rows):
            if above.points <= below.points and "in the final" not in above_text:
                assert above.points == below.points
                assert "lead" in above_text and "lead" in below_text
        assert sum("⭐" in text for _standing, text in rows) == pairing.table_sizes(count)[0]


def test_the_first_round_is_drawn_at_random():
    assert len({begun(range(1, 17)).heats[0].people for _ in range(5)}) > 1


def test_a_tournament_takes_four_to_sixty_four():
    for people in (range(3), range(65)):
        with pytest.raises(Refusal, match=r"TOO_FEW|TOURNAMENT_FULL"):
            begun(people)


def test_a_no_show_comes_last_with_nothing_and_sits_out_until_they_rejoin():
    event, game = at_a_table()
    while game.table.open:
        game.tap() if game.table.awaited in (ANN, BOB) else game.wait(30)
    points = scored(event, game)
    assert (points[CAT], points[DAN], points[ANN] + points[BOB]) == (0, 0, 20)
    event = tournament.note_game(event, game.table, 0)
    for person in (CAT, EVE):
        event = tournament.join(event, Actor(person, 0))
    assert set(tournament.apply_deadline(event, 60).heats[-1].people) == {ANN, BOB, CAT, EVE}


def test_those_who_drop_out_rank_below_those_who_stay_and_a_result_counts_once():
    event, game = at_a_table()
    game.enter()
    for person in (CAT, ANN, DAN):
        game.do(person, seating.resign)
    assert scored(event, game) == {BOB: 12, DAN: 8, ANN: 4, CAT: 0}
    once = tournament.note_game(event, game.table, 0)
    assert tournament.note_game(once, game.table, 5) == once and once.stage is Stage.INTERVAL


@pytest.mark.parametrize(
    "ending", [endings.time_up, endings.channel_gone, lambda t: endings.end(t, Actor(MOD, 0, True))]
)
def test_a_game_that_is_cut_short_is_placed_by_squares_to_go(ending):
    event, game = at_a_table()
    game.enter()
    start = ["start"] * 3
    game.rig("5", red=["home", "start", "start"], blue=[25, "start", "start"], yellow=start, green=start)
    game.change(ending)
    points = scored(event, game)
    assert [points[seat.user] for seat in game.table.seats] == [12, 8, 2, 2]
    timed = ending is endings.time_up  # anyone could force the others, so they are no result in stats or ratings
    assert ("time ran out" if timed else "squares to go") in game.text and "conceded" not in game.text
    assert game.records == ({seat.user: seat.colour is Colour.RED for seat in game.table.seats} if timed else {})
    assert bool(game.ratings) == timed


def test_two_who_are_level_at_the_time_limit_both_win_and_a_leader_who_left_does_not():
    event, game = at_a_table()
    game.enter()
    one_home = ["home", "start", "start"]
    game.rig("5", red=["home", "home", "start"], blue=one_home, yellow=one_home, green=["start"] * 3)
    game.do(leader := game.table.seats[0].user, seating.leave)
    game.change(endings.time_up)
    assert results.winners(game.table) == (Colour.BLUE, Colour.YELLOW) and "conceded" not in game.text
    assert sorted(scored(event, game).values()) == [0, 4, 10, 10] and scored(event, game)[leader] == 0


def test_a_deserted_table_gives_no_points_and_says_so():
    event, game = at_a_table()
    game.enter()
    while game.table.attended:
        game.wait(30)
    game.change(endings.time_up)
    points = scored(event, game)
    assert [points[player.person] for player in game.table.players] == [0, 0, 0, 0]
    assert "Everyone went away" in game.text and "no points" in game.text
    assert (game.records, game.ratings) == ({}, {})


def test_the_table_and_the_tournament_agree_when_the_computer_gets_a_no_show_home():
    event, game = at_a_table()
    game.lose_to_the_clock(ANN)
    game.home(game.table.player(ANN).colour.text)
    assert game.records == {BOB: True, CAT: True, DAN: True} and scored(event, game)[ANN] == 0
    assert results.result_of(game.table).places[game.table.player(ANN).colour] == 4


def test_whoever_never_played_ranks_below_whoever_came_last():
    event, game = at_a_table()
    game.lose_to_the_clock(ANN)
    game.finish()
    absent = tournament.note_game(event, game.table, 0).heats[0]
    played = pairing.Heat(1, (1, 2), scores=(Score(1, 12, 150), Score(2, 0, -150)))
    assert [row.person for row in pairing.standings([EVE, ANN, 2, 1], [absent, played])] == [1, 2, EVE, ANN]


def test_only_those_who_scored_are_on_the_podium():
    event = begun(range(1, 6))
    event = tournament._with_heat(event, 1, replace(event.heats[1], scores=(Score(1, 12), Score(2, 0))), 0)
    steps, picture = podium_message(tournament.close(event)).parts
    assert "🥇" in steps and "🥈" not in steps and "Place 2" not in picture.alt


def test_a_tournament_in_which_nobody_could_play_has_no_champion():
    event, game = at_a_table()
    game.rig("5", red=["home", "start", "start"], **{c: ["start"] * 3 for c in ("blue", "yellow", "green")})
    game.change(endings.time_up)
    assert set(scored(event, game).values()) == {0} and game.records == {}
    unopened = tournament.apply_deadline(begun(range(1, 5), rounds=1), 10**6)
    assert not unopened.open and unopened.champion is None


def test_once_the_organiser_is_forgotten_an_entrant_starts_it():
    event = Tournament(1, 2, 3, ORGANISER.user, Options(), 3, 0)
    for person in (ANN, BOB, CAT, DAN):
        event = tournament.join(event, Actor(person, 0))
    event = tournament.forget(event, ORGANISER.user)
    assert "Anyone who has joined can press Start" in tournament_message(event, {}).parts[0]
    assert tournament.start(event, Actor(BOB, 0), 1).stage is Stage.ROUND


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
    assert "Rematch" not in game.labels and "A tournament game" in game.refused(host, challenges.rematch, game=9)


def test_being_forgotten_changes_nobody_elses_standing():
    event, game = at_a_table()
    game.finish()
    event = tournament.note_game(event, game.table, 0)
    after = tournament.forget(tournament.forget(event, ANN), BOB)
    assert [row[1:] for row in after.standings] == [row[1:] for row in event.standings]
    assert after.people == {ORGANISER.user, CAT, DAN}


@pytest.mark.parametrize("cut_short", [endings.channel_gone, lambda table: endings.end(table, Actor(MOD, 0, True))])
def test_a_deciding_game_that_is_cut_short_gives_no_title(cut_short):
    event, game = at_a_table()
    game.enter().rig("7", red=["home", 20, "start"], blue=["start"] * 3, yellow=["start"] * 3, green=["start"] * 3)
    event = replace(event, rounds=1)
    assert tournament.note_game(event, endings.time_up(game.table), 0).champion
    assert tournament.note_game(event, cut_short(game.table), 0).champion is None


def test_the_first_back_at_a_deserted_table_brings_nobody_else_back():
    _event, game = at_a_table()
    game.enter()
    while game.table.attended:
        game.wait(clock.MINUTE)
    game.do(ANN, seating.come_back)
    assert [seat.user for seat in game.table.seats if not seat.away] == [ANN]
