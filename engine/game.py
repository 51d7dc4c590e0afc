"""An immutable game: draw, play, and who has won."""

from collections.abc import Collection, Sequence
from typing import NamedTuple, TypeAlias

from engine.board import (
    ABSENT,
    COLOURS,
    HOME,
    START,
    Board,
    Colour,
    count_at,
    make_board,
    playing,
    start_exit,
)
from engine.cards import Card, Deck
from engine.errors import IllegalMove, InvalidInput
from engine.moves import Kind, Move, hand_plays
from engine.rules import HAND, Rules

Hands: TypeAlias = tuple[tuple[Card, ...], ...]  # by colour
NO_HANDS: Hands = ((), (), (), ())


def opening_board(rules: Rules, colours: Collection[Colour]) -> Board:
    rules.check_players(len(set(colours)))
    waiting = [START] * (rules.pawns - 1)
    return make_board({c: [start_exit(c) if rules.begins_on_exit else START, *waiting] for c in colours})


def has_won(rules: Rules, board: Board, colour: Colour) -> bool:
    """Whether every pawn of this colour's side is Home."""
    if board[4 * colour] != HOME or board[4 * colour + 1] != HOME:  # every game has an A and a B
        return False
    return all(count_at(board, own, HOME) == rules.pawns for own in rules.side(colour))


def wins(rules: Rules, move: Move) -> bool:
    """Whether this move wins the game."""
    return has_won(rules, move.after, move.colour)


def next_turn(rules: Rules, move: Move) -> Colour:
    """Who plays after this move. The turn stays with a winner."""
    colour = move.colour
    board = move.after
    draws_again = rules.two_draws_again and move.card is Card.TWO and move.kind is not Kind.DISCARD
    if draws_again or has_won(rules, board, colour):
        return colour
    colour = COLOURS[(colour + 1) % 4]
    while board[4 * colour] == ABSENT:
        colour = COLOURS[(colour + 1) % 4]
    return colour


def _with_hand(hands: Hands, colour: Colour, hand: tuple[Card, ...]) -> Hands:
    return (*hands[:colour], hand, *hands[colour + 1 :])


class View(NamedTuple):
    """All that the player to move can see. A computer gets this and no more."""

    rules: Rules
    board: Board
    turn: Colour
    hand: tuple[Card, ...]
    discards: Sequence[int] = ()  # the cards' values


class Game(NamedTuple):
    """A game at one moment. A card that has been drawn and not yet played is a hand of one.

    >>> from engine import MODERN
    >>> game = Game.new(MODERN, [Colour.RED, Colour.YELLOW], first=Colour.RED, seed="secret").draw()
    >>> game.play(game.moves()[0]).turn
    <Colour.YELLOW: 2>
    """

    rules: Rules
    board: Board
    turn: Colour
    deck: Deck
    hands: Hands = NO_HANDS

    def __repr__(self) -> str:
        """Leave out the hands, so that they never reach a log."""
        return f"Game({self.rules.name}, {self.turn.text} to move, {self.deck})"

    @classmethod
    def new(cls, rules: Rules, colours: Collection[Colour], *, first: Colour, seed: str) -> "Game":
        """Set up a game. For points, each colour in board order is dealt its whole hand."""
        if first not in colours:
            raise InvalidInput(f"{first.text} cannot go first: it is not playing")
        game = cls(rules, opening_board(rules, colours), first, Deck(seed))
        for colour in game.colours if rules.points else ():
            for _ in range(HAND):
                game = game._deal_to(colour)
        return game

    @property
    def colours(self) -> tuple[Colour, ...]:
        return playing(self.board)

    @property
    def hand(self) -> tuple[Card, ...]:
        """The cards of the player to move, the newest last."""
        return self.hands[self.turn]

    @property
    def face_up(self) -> Card | None:
        """The drawn card that everyone can see."""
        return self.hand[0] if self.hand and not self.rules.points else None

    @property
    def winner(self) -> Colour | None:
        """The colour that made the winning play. In teams, its partner has won too."""
        return self.turn if has_won(self.rules, self.board, self.turn) else None

    def view(self) -> View:
        return View(self.rules, self.board, self.turn, self.hand, self.deck.discards)

    def draw(self) -> "Game":
        """The game after the player to move has drawn a card."""
        if self.winner is not None:
            raise IllegalMove("the game is over")
        if not must_draw(self):
            raise IllegalMove("the player already has a card to play")
        return self._deal_to(self.turn)

    def plays(self) -> list[Move]:
        """Every legal play, even those that differ only in which pawn ends where.

        A card that cannot be played gives one play: a lost turn.
        """
        return hand_plays(self.rules, self.board, self.turn, self.hand)

    def moves(self) -> list[Move]:
        """The legal plays, with only one for each distinct outcome."""
        return hand_plays(self.rules, self.board, self.turn, self.hand, twins=False)

    def play(self, move: Move) -> "Game":
        """The game after one of `plays()`."""
        if move.before != self.board or move.colour != self.turn or move.card not in self.hand:
            raise IllegalMove("that move was made for another moment of the game")
        deck = self.deck.discard(move.card)
        after = Game(self.rules, move.after, next_turn(self.rules, move), deck, NO_HANDS)
        if not self.rules.points or wins(self.rules, move):  # nobody holds a card after such a play
            return after
        kept = list(self.hand)
        kept.remove(move.card)
        return after._replace(hands=_with_hand(self.hands, self.turn, tuple(kept)))._deal_to(self.turn)

    def _deal_to(self, colour: Colour) -> "Game":
        card, deck = self.deck.draw()
        hands = _with_hand(self.hands, colour, (*self.hands[colour], card))
        return Game(self.rules, self.board, self.turn, deck, hands)


def must_draw(game: Game) -> bool:
    """Whether the player to move holds no card. In a game for points they always hold some."""
    return not game.hand


def with_card(game: Game) -> Game:
    """The game once the player to move has something to play."""
    return game.draw() if must_draw(game) else game
