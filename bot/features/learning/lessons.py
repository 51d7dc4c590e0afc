"""A choice in words: the question, how a play compares with the best, and why."""

from bot.words import names, plays
from bot.words.grades import figure
from bot.words.language import Language
from engine.board import HOME
from engine.computer.explanations import Advantage, explain
from engine.computer.judge import Choice
from engine.moves import Move


def why(_: Language, choice: Choice, worse: Move) -> str:
    """Explain in one sentence why the best play beats a worse one."""
    rules = choice.view.rules
    best = choice.best
    found = explain(choice.view, best, worse)
    if found is None:
        return _("No one thing explains this: the expert prefers the position as a whole.")
    squares = round(found.amount)
    terms = {
        "play": plays.gist(_, rules, worse),
        "pawn": plays.pawn_name(_, rules, best, found.pawn),
        "turns": figure(_, found.amount),
        "cards": names.together(_, [names.card(card) for card in found.cards]),
    }
    if best.after[found.pawn] == HOME:
        safe = _("The best play brings {pawn} Home.")
    else:
        safe = _("The best play takes {pawn} into its safety zone, where nobody can bump it.")
    return {
        Advantage.WINS: _("The best play wins the game."),
        Advantage.OWN_BUMP: _("“{play}” sends your own {pawn} back to Start."),
        Advantage.SETBACK: _.plural(
            "The best play sets {pawn} back {n} square.",
            "The best play sets {pawn} back {n} squares.",
            squares,
            **terms,
        ),
        Advantage.EXPOSED: _.plural(
            "“{play}” leaves {pawn} where this card bumps it: {cards}.",
            "“{play}” leaves {pawn} where any of these cards bumps it: {cards}.",
            len(found.cards),
            **terms,
        ),
        Advantage.SAFE: safe,
        Advantage.SHORT_CUT: _.plural(
            "The best play moves {pawn} backward, to only {n} square from Home.",
            "The best play moves {pawn} backward, to only {n} squares from Home.",
            squares,
            **terms,
        ),
        Advantage.POISED: _("The best play leaves {pawn} just out of Start, where a 4 is a short cut to Home."),
        Advantage.RESERVE: _("The best play keeps a pawn in Start, ready for a Sorry! card."),
        Advantage.OUT: _("The best play brings {pawn} out of Start, which few cards can do."),
        Advantage.FINISH: _("The best play leaves more cards to win with: {cards}."),
        Advantage.AHEAD: _.plural(
            "The best play leaves you {n} square nearer Home in all.",
            "The best play leaves you {n} squares nearer Home in all.",
            squares,
            **terms,
        ),
        Advantage.QUICKER: _(
            "The best play suits the deck: left alone, your pawns get Home {turns} turns sooner on average."
        ),
    }[found.advantage].format(**terms)


def rated_play(_: Language, choice: Choice, number: int, move: Move, title: str) -> str:
    """Describe a play under a title, with its number and the chance of winning after it."""
    chance = names.percent(_, choice.chance(move))
    return names.labelled(_, f"{title} (**{chance}**)", f"`{number}` {plays.label(_, choice.view.rules, move)}")


def question(_: Language, choice: Choice) -> str:
    colour = names.marked(_, choice.view.turn)
    card = names.card(choice.view.hand[0])
    return _("You are {colour}. What is the best play of the **{card}**?", colour=colour, card=card)


def verdict(_: Language, right: bool) -> str:
    return _("✅ Right!") if right else _("❌ Not the best")
