"""A table's pure rules, played through with no Discord and no database."""

from functools import partial

import pytest
from discord import ui

from bot.chat.screens.public import public_message
from bot.table import alarms, challenges, lobby, ratings, results, turns
from bot.table.flow import advance
from bot.table.refusals import Refusal
from bot.table.state import Actor, Need, Options
from bot.table.venue import Place, Venue
from bot.words.language import ENGLISH
from bot.words.reasons import refusal
from engine import Colour
from engine.notation import move_code
from engine.rules import EDITIONS
from tests.support.positions import H, S, rigged

ANN, BOB, CAT, DAN, EVE, MOD = PEOPLE = range(11, 17)  # Eve watches, and Mod can manage the channel
NAMES = dict(zip(PEOPLE, ("ann", "bob", "cat", "dan", "eve", "mod"), strict=True))
CHANNEL = Venue(Place.CHANNEL, 2, 3 << 22)
GROUP_DM = Venue(Place.GUEST, 2, permitted=False, member=False)


class Sitting:
    """Ann opens a lobby."""

    def __init__(self, ways=(), rules="modern", venue=CHANNEL, rated=True, **wishes):
        self.now, self.log = 0, ()
        usual = Options(EDITIONS[rules].with_variants(ways), rated=rated)
        self.table = lobby.open_table(1, venue, self.actor(ANN), usual, lobby.NewGameOptions(**wishes)).with_names(
            NAMES
        )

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

    def change(self, change, by=None):
        self.table, played = advance(self.table, change, self.now, by)
        self.log += played

    def do(self, person, action, /, **arguments):
        self.change(lambda table: action(table, self.actor(person), **arguments), person)
        self.table = self.table.with_names({person: NAMES[person]})

    def refused(self, person, action, /, **arguments):
        with pytest.raises(Refusal) as caught:
            self.do(person, action, **arguments)
        return refusal(ENGLISH, caught.value, self.actor(person))

    def wait(self, seconds):
        self.now += seconds
        while (alarm := alarms.next_alarm(self.table, 1)) and alarm.at <= self.now:
            self.change(partial(alarms.ring, event=alarm.event, now=self.now))

    def rig(self, *cards, **position):
        self.change(lambda table: rigged(table, *cards, **position))

    def tap(self):
        """The person to move draws, or makes their first play."""
        table = self.table
        if table.need is Need.DRAW:
            return self.do(table.awaited, turns.draw)
        return self.play(table.awaited, table.game.moves()[0])

    def play(self, person, move):
        self.do(person, turns.play, step=self.table.step, code=move_code(move))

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
        self.table, self.log = challenges.rematch(self.table, self.actor(person), self.table.id + 1), ()
        self.change(lambda table: table)
        for other in self.table.invited:
            self.do(other, challenges.accept)

    def enter(self):
        """Play until everyone has had a turn of their own."""
        while not all(player.entered for player in self.table.players):
            self.tap() if self.table.awaited else self.wait(1)
        self.play_turn(self.table.awaited if self.table.need is Need.PLAY else 0)
        return self

    def to_turn_of(self, person):
        while self.table.awaited != person:
            self.tap() if self.table.awaited else self.wait(1)

    def home(self, colour):
        """That colour's side gets Home with its next card, and the others are still in Start."""
        side = [own.text for own in self.table.rules.side(Colour[colour.upper()])]
        pawns = {c.text: [H if c.text in side else S] * self.table.rules.pawns for c in self.table.game.colours}
        pawns[colour][0] = "safe5"
        self.rig("1", turn=colour, **pawns)
        self.tap() if self.table.awaited else self.wait(1)

    @property
    def records(self):
        """Whose stats the game goes into, and whether as a win."""
        counted = [each for each in results.result_of(self.table).placings if each.counted and each.player.person]
        return {each.player.person: each.outcome is results.Outcome.WON for each in counted}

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
