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
from engine.cards import CARDS, Card, Deck
from engine.errors import IllegalMove, InvalidInput
from engine.moves import Kind, Move, hand_plays
from engine.rules import HAND, Rules
from engine.values import make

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
    return has_won(rules, move.after, move.colour)


def next_turn(rules: Rules, move: Move) -> Colour:
    """Who plays after this move. The turn stays with a winner."""
    colour, board = move.colour, move.after
    draws_again = rules.two_draws_again and move.card == 2 and move.kind is not Kind.DISCARD
    if draws_again or has_won(rules, board, colour):
        return colour
    colour = COLOURS[colour - 3]
    while board[4 * colour] == ABSENT:
        colour = COLOURS[colour - 3]
    return colour


def _holding(hands: Hands, colour: Colour, hand: tuple[Card, ...]) -> Hands:
    changed = list(hands)
    changed[colour] = hand
    return tuple(changed)


# The hands while one colour has drawn one card.
_DRAWN = tuple({card: _holding(NO_HANDS, colour, (card,)) for card in CARDS} for colour in COLOURS)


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
        """The hands stay out of it, and so out of logs."""
        return f"Game({self.rules.name}, {self.turn.text} to move, {self.deck})"

    @classmethod
    def new(cls, rules: Rules, colours: Collection[Colour], *, first: Colour, seed: str) -> "Game":
        """Set up a game. For points, each colour in board order is dealt its whole hand."""
        if first not in colours:
            raise InvalidInput(f"{first.text} cannot go first: it is not playing")
        game = cls(rules, opening_board(rules, colours), first, Deck(seed))
        for colour in game.colours if rules.points else ():
            for _ in range(HAND):
                game = game._dealt(colour)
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
        return make(View, (self.rules, self.board, self.turn, self.hands[self.turn], self.deck.discards))

    def draw(self) -> "Game":
        rules, board, turn, deck, hands = self
        if has_won(rules, board, turn):
            raise IllegalMove("the game is over")
        if hands[turn]:
            raise IllegalMove("the player already has a card to play")
        card, deck = deck.draw()
        return make(Game, (rules, board, turn, deck, _DRAWN[turn][card]))

    def plays(self) -> list[Move]:
        """Everything the player may do now, with twins. A card with no play gives one lost turn."""
        return hand_plays(self.rules, self.board, self.turn, self.hands[self.turn])

    def moves(self) -> list[Move]:
        """One play for each outcome."""
        return hand_plays(self.rules, self.board, self.turn, self.hands[self.turn], twins=False)

    def play(self, move: Move) -> "Game":
        """The game after one of `plays()`."""
        rules, board, turn, deck, hands = self
        hand, card = hands[turn], move.card
        if move.before != board or move.colour != turn or card not in hand:
            raise IllegalMove("that move was made for another moment of the game")
        if not rules.points or wins(rules, move):  # after which nobody holds a card
            return make(Game, (rules, move.after, next_turn(rules, move), deck.discard(card), NO_HANDS))
        spent = hand.index(card)
        hands = _holding(hands, turn, hand[:spent] + hand[spent + 1 :])
        return Game(rules, move.after, next_turn(rules, move), deck.discard(card), hands)._dealt(turn)

    def _dealt(self, colour: Colour) -> "Game":
        rules, board, turn, deck, hands = self
        card, deck = deck.draw()
        return Game(rules, board, turn, deck, _holding(hands, colour, (*hands[colour], card)))
