"""Say why a play cannot be made, and what the player can do instead."""

from collections.abc import Sequence

from bot.words import names
from bot.words.language import Language
from bot.words.plays import pawn_name
from engine.board import COLOUR_OF
from engine.cards import Card
from engine.move_matcher import command_kind
from engine.move_tokens import Flaw, UnreadableMove
from engine.moves import Kind, Move, counts
from engine.obstacles import Cause, Obstacle
from engine.rules import Rules

MAX_QUOTED = 30  # characters of an unknown word


def command(_: Language, kind: Kind) -> str:
    """The slash command that makes a kind of play."""
    return f"/{_.command_name(command_kind(kind).value)}"


def unreadable(_: Language, error: UnreadableMove) -> str:
    """Say what keeps a text from being read as a move."""
    match error.flaw:
        case Flaw.UNKNOWN_WORD if error.word.isprintable() and len(error.word) <= MAX_QUOTED:
            return _("That does not read as a move, because of “{word}”.", word=error.word)
        case Flaw.UNKNOWN_WORD:
            return _("That does not read as a move.")
        case Flaw.TOO_LONG:
            return _("That is too long to be a move.")
        case Flaw.NOTHING_NAMED:
            return _("That names no pawn, count or card.")
        case Flaw.NAMES_A_SQUARE:
            return _("Say how far a pawn goes, not which square it goes to.")
        case Flaw.TOO_MANY_PAWNS:
            return _("That names more than two pawns.")
        case Flaw.BOTH_WAYS:
            return _("That says both forward and back.")
        case Flaw.TWO_KINDS:
            return _("That names two kinds of play.")
        case Flaw.LOOSE_COUNTS:
            return _("Give each pawn one count, next to its letter.")


def _distances(_: Language, rules: Rules, card: Card) -> str:
    """Say how far a card moves a pawn, and which way."""
    ways = counts(rules, card)
    if not ways:
        return _("In these rules Sorry! moves no pawn forward.")
    if card is Card.TEN:
        return _("The 10 moves a pawn 10 forward or 1 back.")
    if ways[0] < 0:
        return _.plural(
            "The {card} moves a pawn {n} back.", "The {card} moves a pawn {n} back.", -ways[0], card=names.card(card)
        )
    return _.plural(
        "The {card} moves a pawn {n} forward.", "The {card} moves a pawn {n} forward.", ways[0], card=names.card(card)
    )


def _not_held(_: Language, rules: Rules, named: Card, held: Card) -> str:
    """Say that the player lacks the card that they named. A sentence that ends in Sorry! takes no full stop."""
    if rules.points:
        return _("You hold no Sorry!") if named is Card.SORRY else _("You hold no {card}.", card=names.card(named))
    return _("Your card is Sorry!") if held is Card.SORRY else _("Your card is {card}.", card=names.card(held))


def obstacle(_: Language, rules: Rules, move: Move, card: Card, found: Obstacle) -> str:
    """Say why a card cannot be played in some way. `move` is any legal play of the same moment."""
    pawn = pawn_name(_, rules, move, found.pawn)
    match found.cause:
        case Cause.NOT_HELD:
            return _not_held(_, rules, card, move.card)
        case Cause.MUST_MOVE:
            return _("You cannot pass: a player who can move must.")
        case Cause.PASS_WITH_PAWN if rules.points:
            return _("Name just the card to discard.")
        case Cause.PASS_WITH_PAWN:
            return _("A pass moves no pawn, so it takes no words.")
        case Cause.CANNOT_SPLIT:
            return _("Only a 7 can be split.")
        case Cause.CANNOT_SWAP:
            return _("Only an 11 or a Sorry! can take another pawn’s place.")
        case Cause.TWO_PAWNS:
            return _("That names two pawns, and a plain move takes one.")
        case Cause.SWAP_WITH_COUNT:
            return _("A pawn that takes another’s place has no count or direction.")
        case Cause.TARGET_MOVES:
            return _("Name the other pawn by its colour and letter alone.")
        case Cause.NOT_SEVEN:
            return _("A split is two forward moves that add up to 7.")
        case Cause.NO_CARD_FOR_COUNT:
            return _("None of your cards moves a pawn that way.")
        case Cause.NONE_IN_START:
            return _("You have no pawn in Start.")
        case Cause.NONE_ON_TRACK:
            return _("You have no pawn on the track to swap.")
        case Cause.NO_TARGET:
            return _("No opponent has a pawn on the track.")
        case Cause.NO_SUCH_COLOUR:
            return _("{colour} is not in this game.", colour=names.colour(_, COLOUR_OF[found.pawn]))
        case Cause.NOT_YOUR_COLOUR:
            return _("An opponent’s pawn is not yours to move.")
        case Cause.NO_SUCH_PAWN:
            return _("There is no pawn {pawn} in this game.", pawn=pawn)
        case Cause.NOT_YOURS:
            return _("{pawn} is not yours to move.", pawn=pawn)
        case Cause.SAME_PAWN:
            return _("A split takes two different pawns.")
        case Cause.OWN_SIDE:
            return _("{pawn} is on your own side.", pawn=pawn)
        case Cause.ALREADY_OUT:
            return _("{pawn} is not in Start.", pawn=pawn)
        case Cause.NOT_IN_START:
            return _("Sorry! brings a pawn from Start, and {pawn} is not there.", pawn=pawn)
        case Cause.IS_HOME:
            return _("{pawn} is already Home.", pawn=pawn)
        case Cause.WRONG_COUNT:
            return _distances(_, rules, card)
        case Cause.OFF_TRACK:
            return _("{pawn} is not on the track.", pawn=pawn)
        case Cause.NEEDS_START_CARD:
            return _("It takes a 1, a 2 or a Sorry! to leave Start.")
        case Cause.BACKWARD_FROM_START:
            return _("A pawn cannot go backward from Start.")
        case Cause.NEEDS_EXACT | Cause.SHORT_OF_HOME:
            return _.plural(
                "{pawn} needs exactly {n} to get Home.",
                "{pawn} needs exactly {n} to get Home.",
                found.detail,
                pawn=pawn,
            )
        case Cause.BLOCKED:
            other = pawn_name(_, rules, move, found.detail)
            return _("{pawn} would land on {other}, its own colour.", pawn=pawn, other=other)
        case Cause.NO_BUMP:
            return _("That play would bump no pawn.")
        case Cause.BUMPS_ANOTHER:
            return _("That play would bump {pawn} instead.", pawn=names.pawn(_, found.detail))
        case Cause.OTHER_COMMAND:
            return _("That play takes another command.")


def example(_: Language, rules: Rules, move: Move) -> str:
    """A whole command that makes this play, in its shortest form."""
    words = [move.card.text] if rules.points else []
    for step in move.steps:
        pawn = pawn_name(_, rules, move, step.pawn)
        if move.kind is Kind.SPLIT:
            words.append(f"{pawn}{step.squares}")
        elif step.squares < 0:
            words.append(_("{pawn} back", pawn=pawn))
        else:
            words.append(pawn)
    if move.target is not None:
        words.append(names.pawn(_, move.target))
    return " ".join([command(_, move.kind), *words]).lower()


def what_to_do(_: Language, rules: Rules, plays: Sequence[Move], tried: Kind | None = None, *, how: bool = True) -> str:
    """Say what the player can do: a sentence for each kind of play, beginning with the kind that they `tried`.

    Without `how`, a player who tried a plain move is told which pawns can make one, but not how to type it.
    """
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
