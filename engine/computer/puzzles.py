"""Find a day's puzzles in self-play: positions with one play that is clearly the best, and a reason to show for it."""

from collections.abc import Iterator
from itertools import count
from random import Random

from engine.board import Colour
from engine.cards import FULL_DECK
from engine.computer.explanations import explain
from engine.computer.judge import Choice, judge
from engine.computer.matches import play_out
from engine.computer.players import PLAYERS, Level, ranked
from engine.game import Game, View, wins
from engine.notation import Position
from engine.rules import MODERN

SOLVER = Colour.RED
RIVAL = Colour.YELLOW
CLEAR = 4.0  # the least gap between the best play and the next, in percentage points of winning chance
FEWEST_PLAYS = 3
MOST_PLAYS = 5  # each play is shown as a button
HARDNESS = (0, 1, 1, 2, 2)  # the least `hardness` of each of a day's puzzles
DECKS = 12  # other states of the deck, in each of which the answer must stay right


def judge_puzzle(position: Position) -> Choice:
    """Evaluate a puzzle's plays. A puzzle shows no discards, so it is judged with none."""
    return judge(View(position.rules, position.board, position.turn, (position.card,) if position.card else ()))


def hardness(choice: Choice, rng: Random) -> int:
    """How hard a choice is: 2 if the normal player gets it wrong, 1 if the easy player does, and otherwise 0.

    The easy player is partly random, so it must go wrong in most of nine tries.
    """

    def misses(level: Level) -> bool:
        return ranked(PLAYERS[level], choice.view, choice.moves, rng)[0][0] != choice.best

    return 2 if misses(Level.NORMAL) else int(sum(misses(Level.EASY) for _ in range(9)) >= 5)


def _best_with_any_discards(choice: Choice, rng: Random) -> bool:
    """Whether the best play stays the best with random discards, so that counting cards would not matter."""
    others = list(FULL_DECK)
    others.remove(choice.best.card)
    views = (
        choice.view._replace(discards=rng.sample(others, rng.randrange(len(others) * 2 // 3))) for _ in range(DECKS)
    )
    return all(judge(view).best == choice.best for view in views)


def _candidates(game: Game, rng: Random) -> Iterator[tuple[Position, Choice]]:
    """The positions of one expert game in which the solver has a clearly best play that can be explained."""
    for move, _after in play_out(game, dict.fromkeys(game.colours, PLAYERS[Level.EXPERT]), rng):
        position = Position(game.rules, move.before, move.colour, move.card)
        if move.colour is SOLVER and FEWEST_PLAYS <= len(position.moves()) <= MOST_PLAYS and not wins(game.rules, move):
            choice = judge_puzzle(position)
            best, *rest = choice.ranked
            if choice.loss(rest[0]) >= CLEAR and all(explain(choice.view, best, other) for other in rest):
                yield position, choice


def find_puzzles(seed: str) -> list[Position]:
    """Find five puzzles, the easiest first, each from a different game and with a different card."""
    rng = Random(seed)
    found = list[Position]()
    games = count()
    while len(found) < len(HARDNESS):
        least = HARDNESS[-1 - len(found)]  # the hardest are the rarest, so they have first pick of the cards
        game = Game.new(MODERN, (SOLVER, RIVAL), first=SOLVER, seed=f"{seed}/{next(games)}")
        for position, choice in _candidates(game, rng):
            card_is_new = all(position.card is not other.card for other in found)
            level = hardness(choice, rng)
            if card_is_new and least <= level <= max(least, 1) and _best_with_any_discards(choice, rng):
                found.append(position)
                break
    return found[::-1]
