"""The board in words, for anyone who cannot see the image."""

from bot.words import names, plays
from bot.words.language import Language
from engine.board import (
    COLOUR_OF,
    COLOURS,
    DISTANCE,
    HOME,
    SIDE,
    SLIDES,
    START,
    Board,
    Colour,
    Location,
    entrance,
    letter,
    pawns_in_play,
    playing,
    safety_square,
    start_exit,
)
from engine.cards import Card
from engine.moves import Move
from engine.rules import Rules


def _pawn_at(_: Language, name: str, colour: Colour, place: Location, in_full: bool) -> str:
    """Say where one pawn is. `in_full` adds its distance from Home."""
    if place in (START, HOME):
        return _("{pawn} in Start", pawn=name) if place == START else _("{pawn} Home", pawn=name)
    square = safety_square(place)
    text = (
        _("{pawn} on safety square {n}", pawn=name, n=square)
        if square
        else _("{pawn} on square {n}", pawn=name, n=place)
    )
    far = _.plural("{place} ({n} from Home)", "{place} ({n} from Home)", DISTANCE[colour][place], place=text)
    return far if in_full else text


def pawn_lines(_: Language, board: Board, *, in_full: bool) -> list[str]:
    """Say where each colour's pawns are, a line for each colour. `in_full` adds their distances from Home."""

    def pawns(colour: Colour) -> str:
        own = pawns_in_play(board, [colour])
        return ", ".join(_pawn_at(_, letter(pawn), colour, board[pawn], in_full) for pawn in own)

    return [names.with_stop(_, names.labelled(_, names.colour(_, colour), pawns(colour))) for colour in playing(board)]


def where_it_ends(_: Language, rules: Rules, move: Move) -> str:
    """Say where a play leaves each pawn that it moves."""
    moved = [step.pawn for step in move.steps] + ([move.target] if move.target is not None else [])
    ends = [
        _pawn_at(_, plays.pawn_name(_, rules, move, pawn), COLOUR_OF[pawn], move.after[pawn], True) for pawn in moved
    ]
    return _("Then: {pawns}.", pawns=", ".join(ends)) if ends else ""


def alt_text(_: Language, board: Board, headline: str, card: Card | None) -> str:
    """Return the alt text of a board's image."""
    sentences = [names.with_stop(_, headline)]
    if card is not None:
        sentences.append(_("The card is {card}.", card=names.card(card)))
    return " ".join([*map(names.one_stop, sentences), *pawn_lines(_, board, in_full=False)])


def landmarks(_: Language, board: Board) -> list[str]:
    """Describe what a sighted player reads off the empty board: exits, entrances and slides."""
    sides = [
        _(
            "{colour} leaves Start at {exit} and turns in at {entrance}.",
            colour=names.colour(_, colour),
            exit=start_exit(colour),
            entrance=entrance(colour),
        )
        for colour in playing(board)
    ]
    slides = [
        _("{first} to {last} (not {colour})", first=first, last=last, colour=names.colour(_, COLOURS[first // SIDE]))
        for first, last in SLIDES
    ]
    return [
        _("The track runs clockwise from square 0 to 59.") + " " + " ".join(sides),
        _("Slides: {slides}.", slides=", ".join(slides)),
    ]
