"""Every action by every kind of person, in any order, with time passing. The fair-play rules hold throughout."""

import random
from dataclasses import replace
from functools import partial
from unittest import mock

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from bot.chat.screens import questions
from bot.services.records import record_line
from bot.store.forms import StateForm
from bot.store.games import StoredGame
from bot.store.posts import Posts
from bot.table import alarms, challenges, clock, endings, lobby, ratings, results, seating, turns, votes
from bot.table.clock import DAY, HOUR
from bot.table.flow import advance
from bot.table.playable import TIME_TO_RETURN
from bot.table.refusals import Refusal, allowed
from bot.table.state import By, Need, Pace, Status
from bot.words.language import ENGLISH
from bot.words.reasons import refusal
from engine import Colour
from engine.records import read_record
from tests.support.accounts import check_accounts_agree, check_question_agrees
from tests.support.crowd import scale
from tests.support.luck import seeded_methods
from tests.support.sitting import ANN, BOB, CAT, DAN, PEOPLE, Sitting

ACTIONS = [
    *(seating.join, seating.come_back, seating.leave, seating.resume, seating.resign, clock.pause),
    *(endings.end, endings.claim, endings.end_for_new_game, votes.vote_to_end, turns.draw, turns.use_hint),
    *(lobby.add_computer, lobby.remove_computer, partial(lobby.start, seed="seed")),
    *(partial(votes.set_pace, pace=pace) for pace in Pace),
    *(partial(seating.unseat, person=person) for person in (ANN, BOB)),
    partial(lobby.pick_colour, colour=Colour.GREEN),
    partial(lobby.configure, change=lambda options: replace(options, hints=not options.hints)),
    *(partial(turns.set_auto_draw, on=on) for on in (True, False)),
    seating.forget,
]
ADVICE = {
    "`/sorry join`": seating.join,
    "I’m back": seating.come_back,
    "`/sorry resume`": seating.resume,
    "`/sorry resign`": seating.resign,
    "`/sorry start`": lobby.start,
    "`/sorry new`": endings.end_for_new_game,
    "`/draw`": turns.draw,
    "Add computer": lobby.add_computer,
}


def time_left(table, now):
    end = clock.runs_out(table)
    if end is not None:
        return end - now
    mover = table.player(table.mover.user) if table.game else None
    reserve = clock.RESERVE - (mover.reserve_used if mover else 0) if table.clock.pace is Pace.SLOW else 0
    grace = table.clock.grace if table.game and table.mover.user in table.clock.called else 0
    return clock.TURN_TIME[table.clock.pace] - table.clock.used + reserve + grace + max(0, table.clock.held_until - now)


class AnySequence(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.luck = mock.patch.multiple(random.SystemRandom, **seeded_methods(""))  # so that a sequence can be replayed
        self.luck.start()

    def teardown(self):
        self.luck.stop()

    @initialize(
        others=st.sampled_from([(), (BOB,), (BOB,), (BOB, CAT), (BOB, CAT, DAN)]),
        pace=st.sampled_from(list(Pace)),
        ways=st.sampled_from([(), ("teams",), ("points",)]),
        stage=st.sampled_from(["entered", "entered", "begun", "lobby"]),
        rated=st.sampled_from([True, True, False]),
    )
    def sit_down(self, others, pace, ways, stage, rated):
        options = {"pace": pace, "ways": ["quick", *ways], "rated": rated, "colour": "red"}
        self.game = game = Sitting(computers=3 - len(others) if "teams" in ways else int(not others), **options)
        for person, colour in zip(others, (Colour.YELLOW, Colour.BLUE, Colour.GREEN), strict=False):
            game.do(person, lobby.pick_colour, colour=colour)
        self.played, self.pauses, self.forgotten = set(), {}, set()
        if stage != "lobby":
            game.do(ANN, lobby.start, seed="seed")
        if stage == "entered":
            self.played = set(game.enter().table.users)

    def change(self, change, actor=None):
        game, before = self.game, self.game.table
        game.change(change, actor)
        after = game.table
        if before.status is after.status is Status.PLAYING:
            self.check_play(before, after, actor)
        if before.status is Status.PLAYING and not after.open:
            self.check_result(before, after, actor)

    def check_play(self, before, after, actor):
        now = self.game.now
        had_a_limit = before.clock.pace is not Pace.NONE or before.rated
        if before.history.turns == after.history.turns and had_a_limit:
            called_back = TIME_TO_RETURN if after.clock.held_until > before.clock.held_until else 0
            is_new_call = (after.clock.called, after.clock.grace) != (before.clock.called, before.clock.grace)
            woken = after.clock.grace if is_new_call and actor != after.mover.user in after.clock.called else 0
            most = max(time_left(before, now), 0) + called_back + woken + 1e-6
            assert time_left(after, now) <= most, "a turn's clock only runs down"
        for person in set(before.clock.called) - set(after.clock.called):
            has_missed = person in after.users and after.seat_of(person).missed > before.seat_of(person).missed
            assert person == actor or has_missed or person not in after.present, "a call stands until it is answered"
        if after.clock.paused and not before.clock.paused and before.rated and before.player(actor):
            self.pauses[actor] = self.pauses.get(actor, 0) + 1
            assert self.pauses[actor] <= 2
        if before.rated and after.options.pace is not before.options.pace:
            needed = {p.person for p in after.players if p.ratable and not p.out}
            assert needed <= {actor, *before.votes.for_pace}, "the pace needs every rated player"
        for old, new in zip(before.players, after.players, strict=False):
            assert new.colour is old.colour and new.resigned >= old.resigned
            assert not (new.resigned and new.person in after.users)
        assert after.rated >= before.rated and after.may_be_rated <= before.may_be_rated

    def check_result(self, before, after, actor):
        game, rated, records = self.game, self.game.ratings, self.game.records
        assert set(rated) <= self.played and (after.rated or not rated)
        check_accounts_agree(after, game.log)
        deserted = "Everyone went away" in game.text
        for player in (player for player in after.players if player.person):
            person, was = player.person, before.player(player.person)
            if deserted and player.timed_out and not player.resigned:
                assert not records.get(person), "going away wins nothing"
            elif player.dropped:
                assert records[person] is False, "whoever drops out loses"
            elif player.out:
                assert person not in records and person not in rated
            elif after.status is Status.FINISHED:
                assert person in records, "whoever finishes in a seat has the game in their stats"
            if (
                after.ending
                and not player.out
                and player.colour not in results.winners(after)
                and not after.rules.teams
            ):
                assert rated.get(person, 1000) >= 1000, "nobody who stayed loses a game that is cut short"
            if after.ending and player.out and not was.out and person != actor and actor is not None:
                waited_out = before.awaited == person and before.clock.nudged and time_left(before, game.now) <= 0
                assert waited_out, "nobody is made to lose without a ping and their full time"
        dropped = sorted((p for p in after.players if p.dropped and p.person in rated), key=lambda p: p.out)
        if dropped and not (after.rules.teams or self.forgotten or deserted):
            assert rated[dropped[0].person] == min(rated.values()), "the first to go ranks last"
        winner = read_record(record_line(after, game.log)).winner
        assert (winner is not None) == (after.status is Status.FINISHED)

    @rule(person=st.sampled_from(PEOPLE), action=st.sampled_from(ACTIONS))
    def act(self, person, action):
        table, actor = self.game.table, self.game.actor(person)
        if action is seating.forget and person in self.game.table.people:
            self.forgotten.add(person)
            self.pauses.pop(person, None)
        try:
            draws = getattr(action, "func", action) in (turns.draw, turns.set_auto_draw) and table.awaited == person
            self.played |= {person} if draws else set()
            self.change(lambda table: action(table, actor), person)
        except Refusal as error:
            self.check_advice(refusal(ENGLISH, error, actor), actor)
        else:
            assert action is not seating.forget or person not in self.game.table.people

    def check_advice(self, text, actor):
        for phrase, action in ADVICE.items():
            assert phrase not in text or allowed(action, self.game.table, actor), text

    @precondition(lambda self: self.game.table.awaited)
    @rule(times=st.sampled_from([1, 1, 3, 200]))
    def play(self, times):
        for _ in range(times):
            if not (person := self.game.table.awaited):
                break
            before = self.game.table
            self.played.add(person)
            self.game.tap()
            if not self.game.table.open:
                self.check_result(before, self.game.table, person)

    @rule(seconds=st.sampled_from([1, 29, 100, 180, HOUR, DAY, 31 * DAY]))
    def time_passes(self, seconds):
        """Each alarm rings at its own moment."""
        game, until = self.game, self.game.now + seconds
        while (alarm := alarms.next_alarm(game.table, 1)) and alarm.at <= until:
            game.now, before = max(game.now, alarm.at), game.table
            self.change(partial(alarms.ring, event=alarm.event, now=game.now))
            if alarm.event is alarms.Event.TIMEOUT:
                assert before.clock.nudged and game.log[before.history.turns].by is By.CLOCK
        game.now = until

    @rule(permitted=st.booleans())
    def permissions_change(self, permitted):
        self.change(lambda table: replace(table, venue=replace(table.venue, permitted=permitted)))

    @precondition(lambda self: self.game.table.status is Status.FINISHED)
    @rule(person=st.sampled_from(PEOPLE))
    def rematch(self, person):
        if allowed(partial(challenges.rematch, game=0), self.game.table, self.game.actor(person)):
            self.game.rematch(person)
            self.played, self.pauses, self.forgotten = set(), {}, set()

    @invariant()
    def only_a_draw_or_a_play_enters_the_game(self):
        assert {p.person for p in self.game.table.players if p.entered and p.person} <= self.played

    @invariant()
    def no_vote_is_jammed(self):
        table = self.game.table
        needed = {player.person for player in table.players if player.ratable and not player.out}
        for voters in (table.votes.to_end, table.votes.for_pace) if table.open else ():
            assert not voters or (set(voters) <= set(table.users) and needed - set(voters))

    @invariant()
    def a_player_who_is_kept_waiting_can_get_out_without_a_loss(self):
        """If nobody else does anything, then in time their own turn comes, or they can end it at no cost."""
        game = self.game
        for person in (p.person for p in game.table.players if not p.out and game.table.open):
            table, now = game.table, game.now
            if table.clock.paused:
                table = advance(table, partial(seating.resume, actor=game.actor(person)), now).table
            while table.open and table.awaited != person and not clock.stalled(table, now):
                alarm = alarms.next_alarm(table, 1)
                now = max(now, min(alarm.at, now + DAY))
                if alarm.at <= now:
                    table = advance(table, partial(alarms.ring, event=alarm.event, now=now), now).table
            if table.open and table.awaited != person:
                ended = endings.end(table, replace(game.actor(person), now=now))
                assert not ended.player(person).out
                assert ratings.rate(ended, {}).get(person, ratings.Skill()).shown >= 1000

    @invariant()
    def the_boards_advice_works_and_the_table_can_be_stored(self):
        game, table = self.game, self.game.table
        if table.need is Need.RESUME and not table.attended:
            readers = table.users or [99]
            for reader in readers:
                self.check_advice(game.text, game.actor(reader))
        assert game.text and StateForm.read(StateForm.write(StoredGame(table, Posts())))["table"] == table

    @rule(person=st.sampled_from(PEOPLE), ask=st.sampled_from([questions.end, questions.resign]))
    def ask(self, person, ask):
        """A confirmation says what its button would bring about."""
        table, actor = self.game.table, self.game.actor(person)
        try:
            text = "\n".join(part for part in ask(ENGLISH, table, actor).parts if isinstance(part, str))
        except Refusal as error:
            text = refusal(ENGLISH, error, actor)
        self.check_advice(text, actor)
        action = endings.end if ask is questions.end else seating.resign
        if allowed(action, table, actor):
            after = advance(table, partial(action, actor=actor), actor.now).table
            check_question_agrees(text, person, after, self.game.log)


TestAnySequence = AnySequence.TestCase
TestAnySequence.settings = settings(
    max_examples=scale(80, 1000),
    stateful_step_count=30,
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
