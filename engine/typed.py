"""Read a typed move (`b`, `B back`, `a3 b4`, `a blue b`), and find the legal plays that it means."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from enum import Enum
from typing import NamedTuple, TypeAlias

from engine.board import COLOUR_OF, LETTERS, Colour, Pawn, to_go
from engine.cards import CARD_BY_TEXT, Card
from engine.moves import Kind, Move, distinct
from engine.rules import Rules

MAX_TYPED = 100


class Word(Enum):
    FORWARD = 1
    BACK = -1
    FILLER = 0


Vocabulary: TypeAlias = Mapping[str, Colour | Card | Word]  # its keys are `plain` text


class UnreadableMove(ValueError):
    """Text that is not a move at all."""


class Part(NamedTuple):
    """What was said about one pawn. None is what was left unsaid."""

    colour: Colour | None = None
    letter: int | None = None
    squares: int | None = None
    direction: int | None = None


class Wish(NamedTuple):
    card: Card | None = None
    parts: tuple[Part, ...] = ()


def plain(text: str) -> str:
    """Lower case, without accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def read_wish(text: str, vocabulary: Vocabulary) -> Wish:
    if len(text) > MAX_TYPED:
        raise UnreadableMove
    words = "|".join(sorted(map(re.escape, vocabulary), key=len, reverse=True))
    tokens = re.findall(rf"{words}|-?[0-9]+|[^\s!-/:-@¡·→]", plain(text))
    card, parts = None, list[Part]()
    for token in tokens:
        meaning, last = vocabulary.get(token), parts[-1] if parts else None
        if isinstance(meaning, Card):
            card = meaning
        elif isinstance(meaning, Colour):
            parts.append(Part(colour=meaning))
        elif meaning is Word.FILLER:
            continue
        elif isinstance(meaning, Word):
            parts[-1:] = [(last or Part())._replace(direction=meaning.value)]
        elif token in LETTERS.lower():
            letter = LETTERS.lower().index(token)
            if last and last.letter is None:
                parts[-1] = last._replace(letter=letter)
            else:
                parts.append(Part(letter=letter))
        elif not last and card is None and token in CARD_BY_TEXT:
            card = CARD_BY_TEXT[token]
        elif last and last.squares is None and re.fullmatch("-?[0-9]{1,2}", token):
            parts[-1] = last._replace(squares=abs(int(token)), direction=-1 if "-" in token else last.direction)
        else:
            raise UnreadableMove
    if len(parts) > 2 or (text.strip() and card is None and not parts):
        raise UnreadableMove
    return Wish(card, tuple(parts))


def default_colour(rules: Rules, move: Move) -> Colour:
    """Whose pawn a bare letter means: the player's own, or the partner's once their own are all Home."""
    return move.colour if to_go(move.before, move.colour) else rules.side(move.colour)[-1]


def _names(part: Part, pawn: Pawn, colour: Colour | None) -> bool:
    """Whether a part names this pawn, taking `colour` (None: any) where it gives none."""
    if part.colour is not None or part.letter is None:
        colour = part.colour
    return colour in (None, COLOUR_OF[pawn]) and part.letter in (None, pawn % 4)


def _fits(rules: Rules, parts: Sequence[Part], move: Move) -> bool:
    """Whether the parts describe this move's pawns, in this order."""
    own = default_colour(rules, move)

    def fits(part: Part, index: int) -> bool:
        if index < len(move.steps):
            pawn, squares = move.steps[index].pawn, move.steps[index].squares
            counted = part.squares in (None, abs(squares)) and (part.direction or squares) * squares >= 0
            return counted and _names(part, pawn, own)
        named = move.target is not None and _names(part, move.target, None)
        return named and part.squares is None and (len(parts) == 2 or part.colour is not None)

    if len(parts) == 1:
        return fits(parts[0], 0) or fits(parts[0], 1)
    return all(fits(part, index) for index, part in enumerate(parts))


def candidates(rules: Rules, plays: Sequence[Move], wish: Wish) -> list[Move]:
    """One play for each outcome that the wish could mean, with its pawns in either order."""
    plays = [play for play in plays if wish.card in (None, play.card)]
    return distinct([p for parts in (wish.parts, wish.parts[::-1]) for p in plays if _fits(rules, parts, p)])


def meant(rules: Rules, plays: Sequence[Move], wish: Wish) -> list[Move]:
    """The plays that a wish means: one if it is clear, several if it is ambiguous, none if it is illegal."""
    found = candidates(rules, plays, wish)
    if in_order := [play for play in found if _fits(rules, wish.parts, play)]:
        found = in_order
    else:
        # A split that is legal only the other way round is what was meant, unless that way costs a pawn.
        side = rules.side(plays[0].colour) if plays else ()
        found = [p for p in found if p.kind is not Kind.SPLIT or all(COLOUR_OF[v] not in side for v, _ in p.bumped)]
    # With a 10, `b` goes forward where it can; `b back` asks for the other way.
    if wish.parts and len({(play.card, play.kind, play.steps[0].pawn) for play in found}) == 1:
        return [play for play in found if play.steps[0].squares >= 0] or found
    return found
