"""Checks of the judge that the tests and the benchmarks share: bands of chances, and guessing puzzles by label."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from bot.words.plays import label
from engine.board import playing
from engine.computer.evaluator import evaluate
from engine.computer.puzzles import MOST_PLAYS, judge_puzzle


class Band(NamedTuple):
    """The chances that were shown within one tenth, in percent."""

    tenth: int
    shown: float
    won: float
    margin: float  # of `won - shown`, at 95%
    games: int


def bands(games, evaluator=evaluate):
    """Every colour's chance before every card of some (rules, outcome) pairs, by tenths, beside how often it won.

    A game's positions share one result, so the margin counts games and not positions.
    """
    totals = np.zeros((len(games), 3, 10))
    for number, (rules, (rows, winner)) in enumerate(games):
        chances = evaluator(rules, rows)
        for colour in playing(rows[0][:16]):
            shown = chances[:, colour]
            tenths = np.minimum(10 * shown, 9).astype(int)
            counts = np.bincount(tenths, minlength=10)
            totals[number] += counts, np.bincount(tenths, shown, 10), counts * (colour in rules.side(winner))
    found = []
    for tenth, (counts, shown, won) in enumerate(totals.T):
        if total := counts.sum():
            residuals = won - shown - counts * (won - shown).sum() / total
            figures = 100 * np.array([shown.sum(), won.sum(), 1.96 * np.linalg.norm(residuals)]) / total
            found.append(Band(tenth, *figures.tolist(), np.count_nonzero(counts)))
    return found


def _clues(_, labels):
    """What can be read off each of a puzzle's labels, by the clue's name."""

    def saying(words):
        return [words in text for text in labels]

    own = saying(_("bumps your own {pawns}", pawns=""))
    bump = _("bumps {pawns}", pawns=_("Yellow"))
    onto = _("{pawn} from Start onto {other}", pawn="", other="")
    bumps = [bump in text or onto in text for text in labels]
    home = saying(_("gets Home"))
    slides = saying(_("slides"))
    return {
        "letters": [len(text) for text in labels],
        "words": [len(text.split()) for text in labels],
        "bumps": bumps,
        "bumps own": own,
        "slides": slides,
        "gets Home": home,
        "back": saying(_("{pawn} back {n}", pawn="", n="")),
        "names a rival": saying(_("Yellow")),
        "sounds best": list(zip((not each for each in own), bumps, home, slides, strict=True)),
    }


def guessed(_, puzzles):
    """How many puzzles each rule that reads only the buttons would solve, as a multiple of what luck would."""
    solved = Counter()
    luck = 0
    answers = []
    for choice in map(judge_puzzle, puzzles):
        answer = choice.moves.index(choice.best)
        today = answers[len(answers) // 5 * 5 :]
        solved["the button that has been right least today"] += answer == min(range(3), key=today.count)
        answers.append(answer)
        luck += 1 / len(choice.moves)
        for place in range(MOST_PLAYS):
            solved[f"button {place + 1}"] += answer == place
        solved["last button"] += answer == len(choice.moves) - 1
        for name, values in _clues(_, [label(_, choice.view.rules, move) for move in choice.moves]).items():
            for pick in (max, min):
                tied = [index for index, value in enumerate(values) if value == pick(values)]
                solved[f"{pick.__name__} {name}, any"] += (answer in tied) / len(tied)
                solved[f"{pick.__name__} {name}, first"] += answer == tied[0]
                solved[f"{pick.__name__} {name}, last"] += answer == tied[-1]
    return {rule: round(count / luck, 3) for rule, count in solved.items()}
