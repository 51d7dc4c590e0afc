"""The judge's findings in words: a fault's name, and a person's grade."""

from collections import Counter
from collections.abc import Iterable

from babel.numbers import format_decimal

from bot.words.language import Language
from engine.computer import judge
from engine.computer.judge import Fault, Grade


def figure(_: Language, points: float, places: int = 1) -> str:
    """Format a number to so many decimal places, as the language writes it."""
    return format_decimal(points, "0." + "0" * places, _.locale)


def grade(_: Language, which: Grade) -> str:
    # Translators: the five grades of a person's play, from the best down.
    return (_("masterly"), _("strong"), _("solid"), _("uneven"), _("wild"))[which]


def grades_in_a_picture(_: Language) -> list[str]:
    return [_.picture("masterly"), _.picture("strong"), _.picture("solid"), _.picture("uneven"), _.picture("wild")]


def fault(_: Language, loss: float) -> str | None:
    """Name the fault that a loss amounts to, with its size. Return None if the loss is too small to be one."""
    titles = {Fault.INACCURACY: _("Inaccuracy"), Fault.MISTAKE: _("Mistake"), Fault.BLUNDER: _("Blunder")}
    which = judge.fault(loss)
    return f"**{titles[which]}** (−{figure(_, loss)})" if which else None


def report(_: Language, mean_loss: float | None, losses: Iterable[float]) -> str:
    """Give a person's grade in one game, if they have one, and count their faults."""
    count = Counter(map(judge.fault, losses))
    counted = {
        Fault.BLUNDER: _.plural("{n} blunder", "{n} blunders", count[Fault.BLUNDER]),
        Fault.MISTAKE: _.plural("{n} mistake", "{n} mistakes", count[Fault.MISTAKE]),
        Fault.INACCURACY: _.plural("{n} inaccuracy", "{n} inaccuracies", count[Fault.INACCURACY]),
    }
    faults = ", ".join(text for which, text in counted.items() if count[which]) or _("no mistakes")
    return faults if mean_loss is None else f"**{grade(_, judge.grade(mean_loss))}** · {faults}"
