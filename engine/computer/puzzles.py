"""Find a day's puzzles in self-play: positions with one play that is clearly the best, and a reason to show for it."""

from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import count, islice, permutations
from random import Random
from typing import NamedTuple

import numpy as np

from engine.board import PAWNS_OF, Board, Colour
from engine.cards import CARDS, FULL_DECK
from engine.computer.evaluator import all_move_chances
from engine.computer.explanations import explain
from engine.computer.features import Floats
from engine.computer.guessing import guess_scores
from engine.computer.judge import Choice, judge
from engine.computer.matches import SIDE_BY_SIDE, experts_play_out
from engine.computer.players import PLAYERS, Level, ranked
from engine.game import Game, View, wins
from engine.moves import Move, card_plays
from engine.notation import Position
from engine.rules import MODERN

SOLVER = Colour.RED
RIVAL = Colour.YELLOW
CLEAR = 4.0  # the least gap between the best play and the next, in percentage points of winning chance
FEWEST_PLAYS = 3
MOST_PLAYS = 4  # each play is shown as a button
HARDNESS = (0, 1, 1, 2, 2)  # the least `hardness` of each of a day's puzzles
DECKS = 12  # other states of the deck, in each of which the answer must stay right
MOST_BY_GUESSING = 1.3  # the most that a rule that ignores the board may score in a day, as a multiple of luck
BATCH_SIZE = 100  # choices in one pass of the network
POOL_STEP = 60  # candidates added to the pool between searches for a fair set
BEAM = 1000  # partial sets kept at each step of a search
STRICTNESS = 2.0  # how much more a search minds one very successful way to guess than several that are a little so


class Candidate(NamedTuple):
    """A position that could be one of a day's puzzles."""

    position: Position
    game: int  # the number of the game that it came from
    hardness: int
    answer: int  # the index of the right button
    buttons: int
    excess: Floats  # for each way to guess, its score here less this puzzle's part of what a day allows

    @property
    def kind(self) -> Hashable:
        """What decides which sets the puzzle fits into."""
        return self.position.card, self.hardness, self.answer, self.excess.tobytes()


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
    views = [
        choice.view._replace(discards=rng.sample(others, rng.randrange(len(others) * 2 // 3))) for _ in range(DECKS)
    ]
    all_chances = all_move_chances(choice.view.rules, [(view, choice.moves) for view in views])
    return all(choice.moves[chances.index(max(chances))] == choice.best for chances in all_chances)


def _plays(view: View) -> list[Move]:
    return card_plays(view.rules, view.board, view.turn, view.hand[0], twins=False)


def _boards(seed: str, rng: Random) -> Iterator[tuple[int, Board]]:
    """The boards on the solver's turns in endless games between experts, each with the number of its game.

    They are shuffled, or a short search would see only openings.
    """
    for first in count(step=SIDE_BY_SIDE):
        seeds = (f"{seed}/{first + number}" for number in range(SIDE_BY_SIDE))
        turns = experts_play_out(Game.new(MODERN, (SOLVER, RIVAL), first=SOLVER, seed=each) for each in seeds)
        boards = [(first + number, game.board) for number, game, _move in turns if game.turn is SOLVER]
        yield from rng.sample(boards, len(boards))


def _clear_choices(boards: Iterable[tuple[int, Board]]) -> Iterator[tuple[int, Choice]]:
    """The choices with a clearly best play that any card would give on some boards, each with its game's number."""
    views = ((number, View(MODERN, board, SOLVER, (card,))) for number, board in boards for card in CARDS)
    choices = (
        (number, view, moves)
        for number, view in views
        if FEWEST_PLAYS <= len(moves := _plays(view)) <= MOST_PLAYS and not any(wins(MODERN, move) for move in moves)
    )
    while batch := list(islice(choices, BATCH_SIZE)):
        all_chances = all_move_chances(MODERN, [(view, moves) for _number, view, moves in batch])
        for (number, view, moves), chances in zip(batch, all_chances, strict=True):
            choice = Choice(view, moves, chances)
            if choice.loss(choice.ranked[1]) >= CLEAR:
                yield number, choice


def _letterings(choice: Choice) -> Iterator[Choice]:
    """A choice with the solver's pawns lettered in each way. That changes only the order of the buttons."""
    pawns = PAWNS_OF[SOLVER][: MODERN.pawns]
    board = choice.view.board
    for places in sorted(set(permutations(board[pawn] for pawn in pawns))):
        view = choice.view._replace(board=board[: pawns[0]] + bytes(places) + board[pawns[-1] + 1 :])
        moves = _plays(view)
        yield Choice(view, moves, [choice.chance(move) for move in moves])


def _candidate(game: int, choice: Choice, rng: Random) -> Candidate:
    position = Position(MODERN, choice.view.board, SOLVER, choice.best.card)
    excess = guess_scores(choice.moves, choice.best) - MOST_BY_GUESSING / len(choice.moves)
    return Candidate(position, game, hardness(choice, rng), choice.moves.index(choice.best), len(choice.moves), excess)


def _candidates(seed: str, rng: Random) -> Iterator[Candidate]:
    """Endless puzzles with a reason against each wrong play. Of those that are alike to a guesser, most are skipped."""
    seen: set[Hashable] = set()
    for game, choice in _clear_choices(_boards(seed, rng)):
        if _candidate(game, choice, rng).kind in seen or not _best_with_any_discards(choice, rng):
            continue
        best, *rest = choice.ranked
        if all(explain(choice.view, best, other) for other in rest):
            candidates = [_candidate(game, each, rng) for each in _letterings(choice)]
            yield from (each for each in candidates if each.kind not in seen)
            seen.update(each.kind for each in candidates)


def _fair_set(pool: Sequence[Candidate], lots: Sequence[float]) -> list[Candidate] | None:
    """A day's puzzles from a pool, on which no guessing does much better than luck. None if none is found.

    It is a beam search. Sets grow by a puzzle at a time, hardest first, and only the most even ones are kept.
    Each of the `lots`, from 0 to 1, says how far along one puzzle's buttons the right one must be.
    """
    excess = np.array([each.excess for each in pool])
    cards = np.array([each.position.card for each in pool])
    games = np.array([each.game for each in pool])
    levels = np.array([each.hardness for each in pool])
    answers = np.array([each.answer for each in pool])
    buttons = np.array([each.buttons for each in pool])
    clashes = (cards[:, None] == cards) | (games[:, None] == games)
    sets = np.empty((1, 0), np.intp)  # a row of indices into the pool for each set
    for least, lot in zip(reversed(HARDNESS), lots, strict=True):
        allowed = (least <= levels) & (levels <= max(least, 1)) & ~clashes[sets].any(axis=1)
        allowed &= answers == (lot * buttons).astype(int)
        # For each set with each candidate added, a sum over the ways to guess that the most successful dominate.
        unevenness = np.exp(STRICTNESS * excess[sets].sum(axis=1)) @ np.exp(STRICTNESS * excess).T
        kept, added = np.argwhere(allowed)[np.argsort(unevenness[allowed])[:BEAM]].T
        sets = np.column_stack([added, sets[kept]])
    fair = sets[excess[sets].sum(axis=1).max(axis=1) <= 0]
    return [pool[index] for index in fair[0]] if len(fair) else None


def find_puzzles(seed: str) -> list[Position]:
    """Find five puzzles, the easiest first, each from a different game and with a different card.

    The limit on guessing by the labels holds for each day's five, and so for any run of days. Each right button's
    place is drawn by lot, so that nothing can be learnt from the earlier ones.
    """
    rng = Random(seed)
    lots = [rng.random() for _ in HARDNESS]
    candidates = _candidates(seed, rng)
    pool = list(islice(candidates, POOL_STEP))
    while not (day := _fair_set(pool, lots)):
        pool += islice(candidates, POOL_STEP)
    return [each.position for each in day]
