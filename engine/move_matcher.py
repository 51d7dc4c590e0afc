"""Find the legal plays that a typed move means, and whether one of them may be played without asking."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.board import COLOUR_OF, HOME, START, Colour, Pawn, to_go
from engine.cards import Card
from engine.game import Game
from engine.move_parser import CARDS_OF_KIND, ParsedMove, Part
from engine.moves import Kind, Move, Step, distinct

_COMMAND_KINDS = {Kind.SORRY: Kind.SWAP, Kind.LOST: Kind.PASS, Kind.DISCARD: Kind.PASS}


class Intent(NamedTuple):
    """The plays that a typed move can mean, one for each outcome. It is `clear` if the only one may be played."""

    plays: list[Move]
    clear: bool


def command_kind(kind: Kind) -> Kind:
    """The kind that a play is typed as: a Sorry! is typed as a swap, and whatever moves no pawn as a pass."""
    return _COMMAND_KINDS.get(kind, kind)


def own_colours(game: Game) -> tuple[Colour, ...]:
    """The colours that the player moves. A bare letter means the first: their own, until those pawns are all Home."""
    side = game.rules.side(game.turn)
    return side if to_go(game.board, game.turn) else side[::-1]


def names_mover(part: Part, pawn: Pawn, side: Sequence[Colour]) -> bool:
    """Whether a part names this pawn as one that the player moves."""
    if part.theirs or COLOUR_OF[pawn] not in side:
        return False
    colour = side[0] if part.colour is None and part.letter is not None else part.colour
    return colour in (None, COLOUR_OF[pawn]) and part.letter in (None, pawn % 4)


def names_target(part: Part, pawn: Pawn, side: Sequence[Colour]) -> bool:
    """Whether a part names this pawn as a target, for which a bare letter may be of any colour."""
    if part.theirs and COLOUR_OF[pawn] in side:
        return False
    return part.colour in (None, COLOUR_OF[pawn]) and part.letter in (None, pawn % 4)


def _describes(part: Part, step: Step, move: Move, side: Sequence[Colour]) -> bool:
    """Whether the name, count, direction, "out" and "home" of a part are all true of a step."""
    # A classic 2 takes one step out of Start, and either number will do for it.
    is_short_two = move.card is Card.TWO and step.squares == 1
    counted = part.squares is None or part.squares == abs(step.squares) > 0 or (is_short_two and part.squares == 2)
    return (
        counted
        and (part.direction is None or part.direction * step.squares > 0)
        and (step.source == START or not part.out)
        and (step.end == HOME or not part.home)
        and names_mover(part, step.pawn, side)
    )


def _fits(parsed: ParsedMove, move: Move, side: Sequence[Colour]) -> bool:
    """Whether a reading is true of a play, with two pawns of a split in the order typed."""
    if command_kind(move.kind) is not parsed.kind or parsed.card not in (None, move.card):
        return False
    if len(parsed.movers) == 1:
        described = any(_describes(parsed.movers[0], step, move, side) for step in move.steps)
    else:
        pairs = zip(parsed.movers, move.steps, strict=False)
        described = len(parsed.movers) <= len(move.steps) and all(_describes(*pair, move, side) for pair in pairs)
    if not described or (parsed.bumps and not move.bumped):
        return False
    if parsed.target is None:
        return True
    targets = [pawn for pawn, _square in move.bumped] if move.target is None else [move.target]
    return not parsed.target.has_movement and any(names_target(parsed.target, pawn, side) for pawn in targets)


def _shares(steps: Sequence[Step]) -> frozenset[tuple[Pawn, int]]:
    return frozenset((step.pawn, step.squares) for step in steps)


def matching_plays(parsed: ParsedMove, plays: Sequence[Move], side: Sequence[Colour]) -> list[Move]:
    """The plays that a reading is true of.

    A split that is legal only in the other order counts too, unless that order bumps the player's own side.
    """
    found = [play for play in plays if _fits(parsed, play, side)]
    if parsed.kind is Kind.SPLIT and len(parsed.movers) == 2:
        turned = parsed._replace(movers=parsed.movers[::-1])
        in_order = {_shares(play.steps) for play in found}
        for play in plays:
            is_new = _fits(turned, play, side) and _shares(play.steps) not in in_order
            if is_new and not any(COLOUR_OF[pawn] in side for pawn, _square in play.bumped):
                found.append(play)
    return found


def is_in_full(parsed: ParsedMove) -> bool:
    """Whether a reading says what kind of play it is, so that any of the commands that move pawns may carry it."""
    if parsed.kind is Kind.PASS:
        return False
    if parsed.has_verb:
        return True
    letters = sum(part.letter is not None for part in parsed.parts)
    if parsed.kind is Kind.SPLIT:
        return letters == len(parsed.movers) == 2 and any(part.squares for part in parsed.movers)
    if parsed.kind is Kind.MOVE:
        return any(part.letter is not None and (part.has_movement or parsed.card) for part in parsed.movers)
    if parsed.target is None:
        return False
    if parsed.bumps or parsed.card in CARDS_OF_KIND[Kind.SWAP]:
        return letters == 2 or parsed.target.theirs
    return letters == 2 and (parsed.target.theirs or parsed.target.colour is not None)


def may_begin(parsed: ParsedMove, hand: Sequence[Card]) -> bool:
    """Whether a reading could be part of a split or a swap with a card in hand, wherever the pawns stand."""
    if not any(card in hand and parsed.card in (None, card) for card in CARDS_OF_KIND.get(parsed.kind, ())):
        return False
    if parsed.kind is Kind.SPLIT:
        return all(part.direction != -1 and (part.squares or 0) < Card.SEVEN for part in parsed.movers)
    return all(part.squares is None and part.direction is None and not part.home for part in parsed.parts)


def _one_pawn_intent(game: Game, parsed: ParsedMove, found: list[Move]) -> Intent:
    """The plays that a reading of a plain move means, given that a 10 goes forward unless it is told not to."""
    sure = parsed.sure
    is_counted = any(part.squares for part in parsed.movers)
    if any(part.direction for part in parsed.movers):
        # Only a hand needs its card named, so with one card "10 back" is likelier a wrong count.
        may_be_miscounted = parsed.card is Card.TEN and not is_counted and found[0].steps[0].squares < 0
        return Intent(found, sure and (game.rules.points or not may_be_miscounted))
    if game.rules.points and parsed.number_first and parsed.card is None:
        sure = False  # "1 b" asks for the card 1, and not for a 10 to go back
    if is_counted or parsed.bumps:
        return Intent(found, sure)
    forward = [play for play in found if play.steps[0].squares > 0]
    is_named = any(part.letter is not None for part in parsed.movers)
    if parsed.card is Card.TEN:  # the 10 may be meant as the count
        return Intent(forward or found, sure and bool(forward))
    if is_named and len({play.card for play in found}) == 1:
        return Intent(forward or found, sure)
    return Intent(found, sure)


def _is_carried(parsed: ParsedMove, command: Kind) -> bool:
    return parsed.kind is command or (command is not Kind.PASS and is_in_full(parsed))


def _makes_sense(parsed: ParsedMove, hand: Sequence[Card]) -> bool:
    """Whether a player with this hand could mean a reading, wherever the pawns stand."""
    if parsed.card not in (None, *hand) or any(part.theirs for part in parsed.movers):
        return False
    if parsed.kind is Kind.PASS:
        return not parsed.parts
    return len(parsed.movers) <= 1 if parsed.kind is Kind.MOVE else may_begin(parsed, hand)


def _wording_intent(
    game: Game, plays: Sequence[Move], command: Kind, readings: Sequence[ParsedMove], carried: Sequence[ParsedMove]
) -> Intent:
    """What one wording means, given its readings and those of them that the command carries.

    It is clear only if all the readings together fit one outcome, and a sure reading is among those that fit.
    """
    side = own_colours(game)
    matches = {parsed: found for parsed in carried if (found := matching_plays(parsed, plays, side))}
    # From a hand the card comes first, so "4 b" is the 4 and not a Sorry! going forward.
    card_is_first = any(parsed.kind is Kind.MOVE and parsed.number_first and parsed.card for parsed in matches)
    # With a 7 in hand, `/split a3` is half a split, even where a 3 could be played.
    may_be_unfinished = any(parsed.kind is command and may_begin(parsed, game.hand) for parsed in readings)
    intents = []
    for parsed, found in matches.items():
        if parsed.kind is not Kind.MOVE:
            intents.append(Intent(found, parsed.sure))
        elif parsed.card or not card_is_first:
            intent = _one_pawn_intent(game, parsed, found)
            intents.append(Intent(intent.plays, intent.clear and not may_be_unfinished))
    # "Sorry" is the name of the bump as well as of the card, so under any command "sorry b" may be a bump.
    for parsed in readings:
        if parsed.kind is Kind.SWAP and parsed.card is Card.SORRY and command is not Kind.PASS:
            intents.append(Intent(matching_plays(parsed, plays, side), clear=False))
    outcomes = distinct([play for intent in intents for play in intent.plays])
    return Intent(outcomes, len(outcomes) == 1 and any(intent.clear for intent in intents))


def intended_plays(game: Game, plays: Sequence[Move], command: Kind, readings: Sequence[ParsedMove]) -> Intent:
    """What a text means under a command, given its readings and the legal plays.

    Where a letter may be a word, it is clear only if every wording that makes sense is clear, and they all agree.
    """
    side = own_colours(game)
    intents = []
    for as_words in dict.fromkeys(parsed.as_words for parsed in readings):
        worded = [parsed for parsed in readings if parsed.as_words == as_words]
        others = [parsed for parsed in readings if parsed.as_words != as_words and _is_carried(parsed, command)]
        # If `/move b with a blue` is a swap with Blue A, it is as much a swap with any blue pawn.
        other_kinds = {parsed.kind for parsed in others if matching_plays(parsed, plays, side)}
        carried = [parsed for parsed in worded if _is_carried(parsed, command) or parsed.kind in other_kinds]
        intent = _wording_intent(game, plays, command, worded, carried)
        if intent.plays or any(_makes_sense(parsed, game.hand) for parsed in carried):
            intents.append(intent)
    outcomes = distinct([play for intent in intents for play in intent.plays])
    return Intent(outcomes, len(outcomes) == 1 and all(intent.clear for intent in intents))
