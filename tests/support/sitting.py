"""A table's pure rules, played through with no Discord and no database."""

from functools import partial

import pytest
from discord import ui

from bot.chat.screens.public import public_message
from bot.table import clock, lobby, ratings, turns
from bot.table.refusals import Refusal
from bot.table.state import Actor, Need, Options, Played
from bot.table.venue import Place, Venue
from bot.words.language import ENGLISH
from bot.words.reasons import refusal
from engine import Colour
from engine.notation import move_code
from engine.rules import EDITIONS
from tests.support.positions import rigged

ANN, BOB, CAT, DAN, EVE, MOD = PEOPLE = range(11, 17)  # Eve watches, and Mod can manage the channel
NAMES = dict(zip(PEOPLE, ("ann", "bob", "cat", "dan", "eve", "mod"), strict=True))
CHANNEL = Venue(Place.CHANNEL, 2, 3 << 22)


class Sitting:
    """Ann opens a lobby."""

    def __init__(self, ways=(), rules="modern", venue=CHANNEL, rated=True, **wishes):
        self.now, self.log = 0, ()
        usual = Options(EDITIONS[rules].with_variants(ways), rated=rated)
        self.table = lobby.open_table(1, venue, self.actor(ANN), usual, lobby.Wishes(**wishes))

    @classmethod
    def begun(cls, *others, **options):
        """Ann plays Red and goes first. The others are Yellow, Blue and Green."""
        sitting = cls(colour="red", first=ANN, **options)
        for person, colour in zip(others, (Colour.YELLOW, Colour.BLUE, Colour.GREEN), strict=False):
            sitting.do(person, lobby.pick_colour, colour=colour)
        sitting.do(ANN, lobby.start, seed="seed")
        return sitting

    def actor(self, person):
        return Actor(person, self.now, person == MOD)

    def change(self, change):
        self.table, played = Played(self.table).then(change).then(partial(turns.run_on, now=self.now))
        self.log += played

    def do(self, person, action, **arguments):
        self.change(lambda table: action(table, self.actor(person), **arguments))
        self.table = self.table.with_names({person: NAMES[person]})

    def refused(self, person, action, **arguments):
        with pytest.raises(Refusal) as caught:
            self.do(person, action, **arguments)
        return refusal(ENGLISH, caught.value)

    def wait(self, seconds):
        self.now += seconds
        while (alarm := clock.next_alarm(self.table, 1)) and alarm.at <= self.now:
            self.change(partial(clock.ring, event=alarm.event, now=self.now))

    def rig(self, *cards, **position):
        self.change(lambda table: rigged(table, *cards, **position))

    def tap(self):
        """The person to move draws, or makes their first play."""
        table = self.table
        if table.need is Need.DRAW:
            return self.do(table.awaited, turns.draw)
        return self.do(table.awaited, turns.play, step=table.step, code=move_code(table.game.moves()[0]))

    def play_turn(self, person):
        while self.table.awaited == person:
            self.tap()

    def lose_to_the_clock(self, person):
        """The others play on until this person has missed enough turns to be away."""
        while not self.table.seat_of(person).away:
            self.tap() if self.table.awaited not in (None, person) else self.wait(180)

    def finish(self):
        while self.table.open:
            assert self.table.need is not Need.RESUME
            self.tap() if self.table.awaited else self.wait(1)

    def rematch(self, person):
        self.do(person, lobby.rematch, game=self.table.id + 1)

    @property
    def ratings(self):
        """What a game between newcomers leaves them with."""
        return {person: skill.shown for person, skill in ratings.rate(self.table, {}).items()}

    @property
    def losers(self):
        return {person for person, rating in self.ratings.items() if rating < 1000}

    @property
    def text(self):
        return "\n".join(p for p in public_message(self.table).parts if isinstance(p, str)).replace("\u00a0", " ")

    @property
    def labels(self):
        rows = [part for part in public_message(self.table).parts if isinstance(part, ui.ActionRow)]
        return [item.label for row in rows for item in row.children if isinstance(item, ui.Button)]
