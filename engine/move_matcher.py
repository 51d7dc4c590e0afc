"""Find the legal plays that a typed move means."""

from collections.abc import Sequence

from engine.board import COLOUR_OF, HOME, START, Colour, Pawn, to_go
from engine.cards import Card
from engine.move_parser import ParsedMove, Part, Word
from engine.moves import Kind, Move, Step, distinct
from engine.rules import Rules

_KINDS_BY_VERB = {
    Word.SPLIT: (Kind.SPLIT,),
    Word.SWAP: (Kind.SWAP, Kind.SORRY),
    Word.PASS: (Kind.PASS, Kind.LOST, Kind.DISCARD),
}


def default_colour(rules: Rules, move: Move) -> Colour:
    """The colour that a bare letter means: the player's own, or the partner's once their own are all Home."""
    return move.colour if to_go(move.before, move.colour) else rules.side(move.colour)[-1]


def names_pawn(part: Part, pawn: Pawn, colour: Colour | None) -> bool:
    """Whether a part names this pawn, taking `colour` (None: any) where it gives none."""
    if part.colour is not None or part.letter is None:
        colour = part.colour
    return colour in (None, COLOUR_OF[pawn]) and part.letter in (None, pawn % 4)


def _describes(part: Part, step: Step, move: Move) -> bool:
    """Whether the count, direction, "out" and "home" of a part are all true of a step."""
    # A classic 2 takes one step out of Start, and either number will do for it.
    counts = (abs(step.squares), move.card) if step.source == START and move.kind is Kind.MOVE else (abs(step.squares),)
    counted = part.squares in (None, *counts) and (part.direction is None or part.direction * step.squares > 0)
    return counted and (step.source == START or not part.out) and (step.end == HOME or not part.home)


def _fits(rules: Rules, parsed: ParsedMove, parts: Sequence[Part], move: Move) -> bool:
    """Whether the parts describe this move's pawns, in this order."""
    own_colour = default_colour(rules, move)
    says_bump = Word.BUMP in parsed.verbs
    if says_bump:
        targets = [pawn for pawn, _square in move.bumped]
    elif move.target is not None:
        targets = [move.target]
    else:
        targets = []

    def fits(part: Part, index: int) -> bool:
        if index < len(move.steps):
            return _describes(part, move.steps[index], move) and names_pawn(part, move.steps[index].pawn, own_colour)
        only_a_name = part == Part(part.colour, part.letter) and (len(parts) == 2 or part.colour is not None)
        return only_a_name and any(names_pawn(part, pawn, None) for pawn in targets)

    if (says_bump and not targets) or any(move.kind not in _KINDS_BY_VERB[verb] for verb in parsed.verbs - {Word.BUMP}):
        return False
    if len(parts) == 1:
        return fits(parts[0], 0) or fits(parts[0], 1)
    return all(fits(part, index) for index, part in enumerate(parts))


def matching_plays(rules: Rules, plays: Sequence[Move], parsed: ParsedMove) -> list[Move]:
    """One play for each outcome that the typed move could mean, with its pawns in either order."""
    plays = [play for play in plays if parsed.card in (None, play.card)]
    return distinct(
        [p for parts in (parsed.parts, parsed.parts[::-1]) for p in plays if _fits(rules, parsed, parts, p)]
    )


def _likeliest_plays(rules: Rules, plays: Sequence[Move], parsed: ParsedMove) -> list[Move]:
    """The matching plays, narrowed to those that the player most likely meant."""
    found = matching_plays(rules, plays, parsed)
    if in_order := [play for play in found if _fits(rules, parsed, parsed.parts, play)]:
        found = in_order
    else:
        # A split that is legal only the other way round is what was meant, unless that way costs a pawn.
        side = rules.side(plays[0].colour) if plays else ()
        found = [p for p in found if p.kind is not Kind.SPLIT or all(COLOUR_OF[v] not in side for v, _ in p.bumped)]
    # With a 10, `b` goes forward where it can; `b back` asks for the other way.
    if (
        parsed.card is Card.TEN
        and not rules.points
        and not any(part.direction or part.squares for part in parsed.parts)
    ):
        return [play for play in found if play.steps and play.steps[0].squares > 0]  # the 10 may be the count
    named = any(part.letter is not None for part in parsed.parts)
    if named and len({(play.card, play.kind, play.steps[0].pawn) for play in found}) == 1:
        return [play for play in found if play.steps[0].squares >= 0] or found
    return found


def intended_plays(rules: Rules, plays: Sequence[Move], readings: Sequence[ParsedMove]) -> list[Move]:
    """The plays that typed text means: one if it is clear, several if it is ambiguous, none if it is illegal.

    `readings` are the text's possible meanings. It is clear if one of them matches a single play, and every other
    that matches anything matches that play too.
    """
    matches = [found for parsed in readings if (found := _likeliest_plays(rules, plays, parsed))]
    for found in matches:
        if len(found) == 1 and all(len(distinct([*other, *found])) == len(other) for other in matches):
            return found
    return distinct([play for found in matches for play in found])
