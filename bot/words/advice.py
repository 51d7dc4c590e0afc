"""Why a play cannot be made, and what to do instead."""

from collections.abc import Sequence

from bot.words import names
from bot.words.language import Language
from bot.words.plays import pawn_name
from engine.cards import Card
from engine.moves import Kind, Move, counts
from engine.obstacles import Cause, Obstacle
from engine.rules import Rules


def command(_: Language, kind: Kind) -> str:
    """The slash command that makes a kind of play."""
    name = {Kind.MOVE: "move", Kind.SPLIT: "split", Kind.SWAP: "swap", Kind.SORRY: "swap"}.get(kind, "pass")
    return f"/{_.command_name(name)}"


def _distances(_: Language, rules: Rules, card: Card) -> str:
    ways = [_("{n} back", n=-n) if n < 0 else _("{n} forward", n=n) for n in counts(rules, card)]
    if not ways:
        return _("In these rules Sorry! moves no pawn forward.")
    return _("The {card} moves a pawn {ways}.", card=names.card(card), ways=names.either(_, ways))


def obstacle(_: Language, rules: Rules, move: Move, card: Card, found: Obstacle) -> str:
    """Why a pawn cannot play a card. `move` is any play of the same moment."""
    pawn = pawn_name(_, rules, move, found.pawn)
    match found.cause:
        case Cause.NO_SUCH_PAWN:
            return _("There is no pawn {pawn} in this game.", pawn=pawn)
        case Cause.NOT_YOURS:
            return _("{pawn} is not yours to move.", pawn=pawn)
        case Cause.IS_HOME:
            return _("{pawn} is already Home.", pawn=pawn)
        case Cause.NEEDS_START_CARD:
            return _("It takes a 1, a 2 or a Sorry! to leave Start.")
        case Cause.BACKWARD_FROM_START:
            return _("A pawn cannot go backward from Start.")
        case Cause.NEEDS_EXACT | Cause.SHORT_OF_HOME:
            return _("{pawn} needs exactly {n} to get Home.", pawn=pawn, n=found.detail)
        case Cause.BLOCKED:
            other = pawn_name(_, rules, move, found.detail)
            return _("{pawn} would land on {other}, its own colour.", pawn=pawn, other=other)
        case Cause.WRONG_COUNT:
            return _distances(_, rules, card)
        case Cause.NOT_SEVEN:
            return _("A split is two forward moves that add up to 7.")
        case Cause.SAME_PAWN:
            return _("A split takes two different pawns.")
        case Cause.OFF_TRACK:
            return _("{pawn} is not on the track.", pawn=pawn)
        case Cause.NOT_IN_START:
            return _("Sorry! brings a pawn from Start, and {pawn} is not there.", pawn=pawn)
        case Cause.ALREADY_OUT:
            return _("{pawn} is not in Start.", pawn=pawn)
        case Cause.NONE_IN_START:
            return _("You have no pawn in Start.")
        case Cause.NONE_ON_TRACK:
            return _("You have no pawn on the track to swap.")
        case Cause.NO_TARGET:
            return _("No opponent has a pawn on the track.")
        case Cause.OWN_SIDE:
            return _("{pawn} is on your own side.", pawn=pawn)


def example(_: Language, rules: Rules, move: Move) -> str:
    """A whole command that makes this play, in its shortest form."""
    words = [move.card.text] if rules.points else []
    for step in move.steps:
        pawn = pawn_name(_, rules, move, step.pawn)
        split = move.kind is Kind.SPLIT
        words.append(f"{pawn}{step.squares}" if split else _("{pawn} back", pawn=pawn) if step.squares < 0 else pawn)
    if move.target is not None:
        words.append(names.pawn(_, move.target))
    return " ".join([command(_, move.kind), *words]).lower()


def what_to_do(_: Language, rules: Rules, plays: Sequence[Move], tried: Kind | None = None, *, how: bool = True) -> str:
    """What the player can do, beginning with the kind of play that they tried. `how` shows that one typed too."""
    sentences = []
    for kind in sorted(dict.fromkeys(play.kind for play in plays), key=lambda kind: kind is not tried):
        alike = [play for play in plays if play.kind is kind]
        shown = example(_, rules, alike[0])
        if kind is Kind.MOVE and not rules.points:
            pawns = names.either(_, list(dict.fromkeys(pawn_name(_, rules, p, p.steps[0].pawn) for p in alike)))
            if how or kind is not tried:
                sentences.append(_("You can play {pawns}, as in `{command}`.", pawns=pawns, command=shown))
            else:
                sentences.append(_("You can play {pawns}.", pawns=pawns))
        else:
            sentences.append(_("You can use `{command}`.", command=shown))
    return " ".join(sentences)
