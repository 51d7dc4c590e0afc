"""The editions of the game and their variants, as frozen values."""

from collections.abc import Collection
from dataclasses import dataclass, replace

from engine.board import COLOURS, Colour
from engine.cards import Card
from engine.errors import InvalidInput

HAND = 5  # cards in each hand, in a game for points
QUICK_PAWNS = 2
VARIANTS = ("teams", "points", "quick", "head_start", "by_hand")


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """An edition and its variants. Make a variant with `dataclasses.replace(MODERN, teams=True)`."""

    name: str
    full_pawns: int  # pawns for each colour, unless the game is quick
    # The cards that put a pawn from Start on its exit. With none named, any forward move leaves Start.
    start_cards: tuple[Card, ...]
    two_draws_again: bool
    sorry_goes_forward: bool

    teams: bool = False
    points: bool = False  # players hold hands of cards, and the game is scored
    quick: bool = False  # each colour has only QUICK_PAWNS pawns
    head_start: bool = False  # one pawn of each colour begins outside Start
    by_hand: bool = False  # even a forced play waits for its player to make it

    @property
    def pawns(self) -> int:
        return QUICK_PAWNS if self.quick else self.full_pawns

    @property
    def begins_on_exit(self) -> bool:
        return self.head_start or self.points

    @property
    def variants(self) -> tuple[str, ...]:
        return tuple(name for name in VARIANTS if getattr(self, name))

    def with_variants(self, names: Collection[str]) -> "Rules":
        """This edition with the named variants on and the others off."""
        switches: dict[str, bool] = {name: name in names for name in VARIANTS}
        return replace(self, **switches)  # type: ignore[arg-type]

    def side(self, colour: Colour) -> tuple[Colour, ...]:
        """The colours whose pawns this player moves, their own first."""
        return (colour, COLOURS[colour - 2]) if self.teams else (colour,)

    def check_players(self, count: int) -> None:
        if self.teams and count != 4:
            raise InvalidInput(f"teams need four colours, two against two, not {count}")
        if not 2 <= count <= 4:
            raise InvalidInput(f"a game needs two to four colours, not {count}")


MODERN = Rules(name="modern", full_pawns=3, start_cards=(), two_draws_again=False, sorry_goes_forward=True)
CLASSIC = Rules(
    name="classic",
    full_pawns=4,
    start_cards=(Card.ONE, Card.TWO),
    two_draws_again=True,
    sorry_goes_forward=False,
)
EDITIONS = {rules.name: rules for rules in (MODERN, CLASSIC)}
