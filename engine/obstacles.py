"""Work out why a play is not legal, as a value that the caller can put into words."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import product
from typing import NamedTuple

from engine.board import ABSENT, COLOUR_OF, DISTANCE, HOME, START, TRACK, Board, Pawn, pawns_in_play, playing
from engine.cards import Card
from engine.game import Game
from engine.move_matcher import is_in_full, may_begin, names_mover, names_target, own_colours
from engine.move_parser import CARDS_OF_KIND, ParsedMove, Part
from engine.moves import Kind, Move, Step, advance, count_out, counts, land
from engine.rules import Rules


class Cause(Enum):
    """What stands in a play's way. The later a cause is listed, the nearer the play came to being legal."""

    # The words do not suit the command or the cards.
    NOT_HELD = auto()
    MUST_MOVE = auto()
    PASS_WITH_PAWN = auto()
    CANNOT_SPLIT = auto()
    CANNOT_SWAP = auto()
    TWO_PAWNS = auto()
    SWAP_WITH_COUNT = auto()
    TARGET_MOVES = auto()
    NOT_SEVEN = auto()
    NO_CARD_FOR_COUNT = auto()
    # No pawn could do it.
    NONE_IN_START = auto()
    NONE_ON_TRACK = auto()
    NO_TARGET = auto()
    NO_SUCH_COLOUR = auto()
    NOT_YOUR_COLOUR = auto()
    # One pawn cannot do it.
    NO_SUCH_PAWN = auto()
    NOT_YOURS = auto()
    SAME_PAWN = auto()
    OWN_SIDE = auto()
    ALREADY_OUT = auto()
    NOT_IN_START = auto()
    IS_HOME = auto()
    WRONG_COUNT = auto()
    OFF_TRACK = auto()
    NEEDS_START_CARD = auto()
    BACKWARD_FROM_START = auto()
    NEEDS_EXACT = auto()  # detail: the steps to Home
    BLOCKED = auto()  # detail: the pawn in the way
    # The play is legal, but is not what was typed.
    SHORT_OF_HOME = auto()  # detail: the steps to Home
    NO_BUMP = auto()
    BUMPS_ANOTHER = auto()  # detail: the pawn that it would bump
    OTHER_COMMAND = auto()


class Obstacle(NamedTuple):
    """A reason that a play is illegal, and the pawn that it concerns, if any. `Cause` says what `detail` holds."""

    cause: Cause
    pawn: Pawn = 0
    detail: int = 0


class Diagnosis(NamedTuple):
    """Why a typed play was refused, and the card that it was taken to mean."""

    obstacle: Obstacle
    card: Card


def _count_obstacle(rules: Rules, card: Card, board: Board, pawn: Pawn, squares: int) -> Obstacle | None:
    """What stops a pawn from moving this many squares, if anything."""
    colour = COLOUR_OF[pawn]
    place = board[pawn]
    if place == HOME:
        return Obstacle(Cause.IS_HOME, pawn)
    step = count_out(rules, card, pawn, place, squares)
    if step is None and place == START:
        return Obstacle(Cause.NEEDS_START_CARD if squares > 0 else Cause.BACKWARD_FROM_START, pawn)
    if step is None:
        return Obstacle(Cause.NEEDS_EXACT, pawn, DISTANCE[colour][place])
    if advance(rules, card, board, pawn, squares) is None:
        return Obstacle(Cause.BLOCKED, pawn, board.index(step.landing))
    return None


def stuck_pawns(rules: Rules, move: Move) -> list[Obstacle]:
    """What kept each of the mover's other pawns from counting out this card."""
    moved = [step.pawn for step in move.steps]
    found = (
        _count_obstacle(rules, move.card, move.before, pawn, squares)
        for squares in counts(rules, move.card)[:1]
        for pawn in pawns_in_play(move.before, rules.side(move.colour))
        if pawn not in moved
    )
    return [obstacle for obstacle in found if obstacle and obstacle.cause is not Cause.IS_HOME]


def _bump_obstacle(game: Game, parsed: ParsedMove, steps: Sequence[Step]) -> Obstacle:
    """What is untrue of a legal play: the bump that was typed, or else only the command that carried it."""
    victims = [pawn for step in steps for pawn, _square in step.bumped]
    if parsed.bumps and not victims:
        return Obstacle(Cause.NO_BUMP)
    target = parsed.target if parsed.kind is not Kind.SWAP else None
    if target is not None and not any(names_target(target, pawn, own_colours(game)) for pawn in victims):
        return Obstacle(Cause.BUMPS_ANOTHER, detail=victims[0])
    return Obstacle(Cause.OTHER_COMMAND)


def _try_counts(game: Game, card: Card, parsed: ParsedMove, shares: Sequence[tuple[Part, Pawn, int]]) -> Obstacle:
    """Move each pawn by its count in turn, and return the first thing that goes otherwise than typed."""
    board = game.board
    steps = []
    for part, pawn, squares in shares:
        if part.out and board[pawn] != START:
            return Obstacle(Cause.ALREADY_OUT, pawn)
        landed = advance(game.rules, card, board, pawn, squares)
        if landed is None:
            return _count_obstacle(game.rules, card, board, pawn, squares) or Obstacle(Cause.WRONG_COUNT, pawn)
        if part.home and landed[0].end != HOME:
            return Obstacle(Cause.SHORT_OF_HOME, pawn, DISTANCE[COLOUR_OF[pawn]][board[pawn]])
        step, board = landed
        steps.append(step)
    return _bump_obstacle(game, parsed, steps)


def _own_pawns(game: Game, part: Part) -> list[Pawn]:
    side = own_colours(game)
    return [pawn for pawn in pawns_in_play(game.board, side) if names_mover(part, pawn, side)]


def _allows(part: Part, squares: int) -> bool:
    return part.squares in (None, abs(squares)) and (part.direction or squares) * squares > 0


def _move_obstacles(game: Game, card: Card, parsed: ParsedMove) -> Iterator[Obstacle]:
    """What stops each plain move that a reading could mean."""
    (part,) = parsed.movers or (Part(),)
    ways = [squares for squares in counts(game.rules, card) if _allows(part, squares)]
    if not ways:
        yield Obstacle(Cause.NO_CARD_FOR_COUNT if game.rules.points and parsed.card is None else Cause.WRONG_COUNT)
    for pawn, squares in product(_own_pawns(game, part), ways):
        yield _try_counts(game, card, parsed, [(part, pawn, squares)])


def _split_obstacles(game: Game, card: Card, parsed: ParsedMove) -> Iterator[Obstacle]:
    """What stops each split that a reading could mean."""
    first, second = (*parsed.movers, Part(), Part())[:2]
    ways = [n for n in range(1, card) if _allows(first, n) and _allows(second, card - n)]
    if not ways:
        yield Obstacle(Cause.NOT_SEVEN)
    for one, other, squares in product(_own_pawns(game, first), _own_pawns(game, second), ways):
        if one == other:
            yield Obstacle(Cause.SAME_PAWN, one)
        else:
            yield _try_counts(game, card, parsed, [(first, one, squares), (second, other, card - squares)])


def _try_target(game: Game, card: Card, parsed: ParsedMove, mover: Pawn, target: Pawn) -> Obstacle:
    """What stops a pawn from swapping with another, or from taking its place with a Sorry!."""
    board = game.board
    is_swap = card is Card.ELEVEN
    if COLOUR_OF[target] in (own_colours(game) if is_swap else [COLOUR_OF[mover]]):
        return Obstacle(Cause.OWN_SIDE, target)
    if not is_swap and board[mover] != START:
        return Obstacle(Cause.NOT_IN_START, mover)
    if board[mover] != START and any(part.out for part in parsed.movers):
        return Obstacle(Cause.ALREADY_OUT, mover)
    if is_swap and board[mover] >= TRACK:
        return Obstacle(Cause.OFF_TRACK, mover)
    if board[target] >= TRACK:
        return Obstacle(Cause.OFF_TRACK, target)
    step, _after = land(board, mover, 0, board[target], swap=is_swap)
    return _bump_obstacle(game, parsed, [step])


def _swap_obstacles(game: Game, card: Card, parsed: ParsedMove) -> Iterator[Obstacle]:
    """What stops each swap or Sorry! that a reading could mean."""
    board = game.board
    side = own_colours(game)
    (part,) = parsed.movers or (Part(),)
    own_places = [board[pawn] for pawn in pawns_in_play(board, side)]
    everyone = pawns_in_play(board, playing(board))
    targets = [pawn for pawn in everyone if names_target(parsed.target or Part(), pawn, side)]
    may_take_partner = card is Card.SORRY and game.rules.teams
    if card is Card.SORRY and START not in own_places:
        yield Obstacle(Cause.NONE_IN_START)
    elif card is Card.ELEVEN and min(own_places) >= TRACK:
        yield Obstacle(Cause.NONE_ON_TRACK)
    elif not may_take_partner and all(board[pawn] >= TRACK for pawn in everyone if COLOUR_OF[pawn] not in side):
        yield Obstacle(Cause.NO_TARGET)
    else:
        for mover, target in product(_own_pawns(game, part), targets):
            yield _try_target(game, card, parsed, mover, target)


def _name_obstacle(game: Game, part: Part, moves: bool) -> Obstacle | None:
    """What is wrong with the name of a pawn that `moves`, or of a target, if anything."""
    side = own_colours(game)
    colour = side[0] if part.colour is None else part.colour
    pawn = 4 * colour + (part.letter or 0)
    if colour not in playing(game.board):
        return Obstacle(Cause.NO_SUCH_COLOUR, pawn)
    if game.board[pawn] == ABSENT:
        return Obstacle(Cause.NO_SUCH_PAWN, pawn)
    if part.theirs and moves:
        is_one_pawn = part.letter is not None and colour not in side
        return Obstacle(Cause.NOT_YOURS if is_one_pawn else Cause.NOT_YOUR_COLOUR, pawn)
    if part.theirs and part.colour in side:
        return Obstacle(Cause.OWN_SIDE, pawn)
    return None


def _word_obstacle(game: Game, parsed: ParsedMove) -> Obstacle | None:
    """What is wrong with a reading whichever card it is played with, if anything."""
    if parsed.kind is Kind.PASS:
        if all(play.steps for play in game.moves()):
            return Obstacle(Cause.MUST_MOVE)
        return Obstacle(Cause.PASS_WITH_PAWN if parsed.parts or parsed.bumps else Cause.OTHER_COMMAND)
    for part in parsed.parts:
        if found := _name_obstacle(game, part, moves=part is not parsed.target):
            return found
    if parsed.kind is Kind.MOVE and len(parsed.movers) > 1:
        return Obstacle(Cause.TWO_PAWNS)
    counted = any(part.squares is not None or part.direction or part.home for part in parsed.parts)
    if parsed.kind is Kind.SWAP and counted:
        return Obstacle(Cause.SWAP_WITH_COUNT)
    if parsed.target is not None and parsed.target.has_movement:
        return Obstacle(Cause.TARGET_MOVES)
    if any(part.out for part in parsed.movers) and all(game.board[p] != START for p in _own_pawns(game, Part())):
        return Obstacle(Cause.NONE_IN_START)
    return None


def _diagnose(game: Game, parsed: ParsedMove) -> Diagnosis:
    """Why one reading fits no play. Of the plays that it could mean, this is about the one nearest to legal."""
    kind = parsed.kind
    if parsed.card is not None and parsed.card not in game.hand:
        return Diagnosis(Obstacle(Cause.NOT_HELD), parsed.card)
    cards = [card for card in game.hand if parsed.card in (None, card) and card in CARDS_OF_KIND.get(kind, Card)]
    if not cards:
        return Diagnosis(Obstacle(Cause.CANNOT_SPLIT if kind is Kind.SPLIT else Cause.CANNOT_SWAP), game.hand[0])
    if obstacle := _word_obstacle(game, parsed):
        return Diagnosis(obstacle, cards[0])
    obstacles = {Kind.MOVE: _move_obstacles, Kind.SPLIT: _split_obstacles, Kind.SWAP: _swap_obstacles}[kind]
    found = [Diagnosis(obstacle, card) for card in cards for obstacle in obstacles(game, card, parsed)]
    return max(found, key=lambda diagnosis: diagnosis.obstacle.cause.value)


def why_not(game: Game, command: Kind, readings: Sequence[ParsedMove]) -> Diagnosis:
    """Why a typed move fits no play under a command, going by the reading that the player most likely meant."""

    def unlikelihood(parsed: ParsedMove) -> tuple[bool, ...]:
        has_its_card = may_begin(parsed, game.hand)
        is_plain_move = parsed.kind is Kind.MOVE and len(parsed.movers) <= 1
        is_well_formed = has_its_card or (is_plain_move and not any(part.theirs for part in parsed.movers))
        is_carried = parsed.kind is command or (command is not Kind.PASS and is_in_full(parsed) and is_well_formed)
        if game.rules.points and parsed.number_first and parsed.kind is not Kind.SPLIT:
            card_is_likely = parsed.card is not None
        else:
            card_is_likely = parsed.card in (None, *game.hand)
        return (
            not is_carried,
            not is_well_formed,
            parsed.kind is not command,
            not card_is_likely,
            len(parsed.parts) > 1 and not parsed.bumps,
        )

    least = min(map(unlikelihood, readings))
    found = [_diagnose(game, parsed) for parsed in readings if unlikelihood(parsed) == least]
    return max(found, key=lambda diagnosis: diagnosis.obstacle.cause.value)
