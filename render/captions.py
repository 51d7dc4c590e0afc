"""The words that appear in images."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine.board import Colour
from engine.cards import Card


@dataclass(frozen=True, slots=True)
class Captions:
    """The text drawn in images, in one language. The defaults are English."""

    colours: tuple[str, ...] = ("Red", "Blue", "Yellow", "Green")
    start: str = "START"
    home: str = "HOME"
    turn: str = "{colour}’s turn"
    wins: str = "{colour} wins!"
    team_wins: str = "{colour} & {partner} win!"
    played: str = "just played"
    forward: str = "forward"
    backward: str = "back"
    seven: str = "or split"
    ten: str = "or 1 back"
    eleven: str = "or swap"
    sorry: str = "bump"
    chart: str = "Chance of winning"
    turning_point: str = "turning point"

    def headline(self, turn: Colour, winners: Sequence[Colour]) -> str:
        """The banner's text: who has won, or else whose turn it is."""
        if len(winners) == 2:
            return self.team_wins.format(colour=self.colours[winners[0]], partner=self.colours[winners[1]])
        return (self.wins if winners else self.turn).format(colour=self.colours[turn])

    def note(self, card: Card | None) -> str:
        """The reminder at the foot of a card."""
        special = {
            None: "",
            Card.FOUR: self.backward,
            Card.SEVEN: self.seven,
            Card.TEN: self.ten,
            Card.ELEVEN: self.eleven,
            Card.SORRY: self.sorry,
        }
        return special.get(card, self.forward)
