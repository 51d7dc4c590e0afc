"""Parse a typed move, such as `b`, `B back`, `3a 4b` or `a with blue b`, into each of its possible meanings."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

from engine.board import LETTERS, Colour
from engine.cards import CARD_BY_TEXT, Card

MAX_TYPED = 100  # characters


class Word(Enum):
    """The meaning of a word or sign that is not a colour, card, pawn letter or number."""

    FILLER = auto()
    PAWN = auto()
    AND = auto()  # separates one pawn from the next
    COMMA = auto()  # may or may not separate two pawns
    TO = auto()  # separates two pawns. Before a number it names a square, which is refused
    MINE = auto()
    FORWARD = auto()
    BACK = auto()
    OUT = auto()  # out of Start
    HOME = auto()
    BUMP = auto()
    SPLIT = auto()
    SWAP = auto()
    PASS = auto()


@dataclass(frozen=True, slots=True)
class Letter:
    """A pawn's letter, where A is 0."""

    number: int


@dataclass(frozen=True, slots=True)
class Count:
    """A typed number, taken as a number of squares."""

    squares: int


Token: TypeAlias = Colour | Card | Word | Letter | Count
Vocabulary: TypeAlias = Mapping[str, Colour | Card | Word]  # its keys have been through `normalize`
VERBS = (Word.BUMP, Word.SPLIT, Word.SWAP, Word.PASS)
CONNECTIVES = (Word.FILLER, Word.PAWN, Word.AND, Word.COMMA, Word.TO)


class UnreadableMove(ValueError):
    """Text that is not a move at all."""


class Part(NamedTuple):
    """What the text says about one pawn. A field that it leaves unsaid is None."""

    colour: Colour | None = None
    letter: int | None = None
    squares: int | None = None
    direction: int | None = None  # 1 is forward, -1 is backward
    out: bool = False  # the pawn leaves Start
    home: bool = False  # the pawn reaches Home


class ParsedMove(NamedTuple):
    """One meaning of a typed move: its card, if named, what it says of up to two pawns, and its verbs."""

    card: Card | None = None
    parts: tuple[Part, ...] = ()
    verbs: frozenset[Word] = frozenset()


def normalize(text: str) -> str:
    """The text in lower case, without accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def _split_run(run: str, vocabulary: Vocabulary, touches_number: bool) -> list[Token]:
    """Split a run of letters into words and pawn letters, so that `bback` reads as `b back`.

    Short words turn up by accident (`cal` is not `c al`), so a run is split around them only if it touches a number,
    or also holds a colour or a longer word.
    """
    pieces = re.findall("|".join([*sorted(map(re.escape, vocabulary), key=len, reverse=True), "."]), run)
    if any(piece not in vocabulary and piece not in LETTERS.lower() for piece in pieces):
        raise UnreadableMove
    words = [piece for piece in pieces if piece in vocabulary]
    safe_to_split = touches_number or any(len(word) > 3 or isinstance(vocabulary[word], Colour) for word in words)
    if len(pieces) > 1 and words and not safe_to_split:
        raise UnreadableMove
    return [vocabulary[piece] if piece in vocabulary else Letter(LETTERS.lower().index(piece)) for piece in pieces]


def _without_articles(text: str, vocabulary: Vocabulary) -> str:
    """Remove the "a" of "a pawn", "a blue pawn" or "a la azul". It names a pawn only if a letter follows."""

    def kept(found: re.Match[str]) -> str:
        meanings = [vocabulary.get(word, word) for word in found[1].split()]
        match meanings:
            case [Word.PAWN, *rest] | [Colour(), Word.PAWN, *rest] | [Word.FILLER, Colour(), *rest]:
                return "a" if rest and rest[0] in list(LETTERS.lower()) else ""
        return "a"

    return re.sub(r"\ba(?=((?: +[^\W\d_]+)+))", kept, text)


def _sign_meaning(sign: str, before: str, after: str, one_pawn: bool) -> Word:
    """The meaning of a punctuation mark, given the characters on each side of it.

    Where one pawn moves, a dash or a plus is its direction. In a split or a swap they mostly join two names.
    """
    if sign in ("<-", "<", "←"):
        return Word.BACK
    if sign in ("->", ">", "→", "+"):
        return Word.FORWARD if one_pawn else Word.AND
    if sign == "-":
        inside_a_name = before.isalpha() and after.isalpha()
        minus = (one_pawn and not inside_a_name) or (after.isdigit() and not before.isalnum()) or not (before and after)
        return Word.BACK if minus else Word.FILLER
    return {",": Word.COMMA, ";": Word.COMMA, "&": Word.AND, "<->": Word.SWAP, "↔": Word.SWAP}.get(sign, Word.FILLER)


def _tokens(text: str, vocabulary: Vocabulary, one_pawn: bool) -> list[Token]:
    """Split the text into tokens, without filler words. Raises `UnreadableMove` at anything unknown."""
    text = _without_articles(re.sub("[−‐–—]", "-", re.sub(r"['’]s\b", "", normalize(text))), vocabulary).strip()
    # A phrase of two words is in the vocabulary as one.
    text = re.sub(r"(\w{2,}) (?=(\w{2,}))", lambda pair: pair[1] if pair[1] + pair[2] in vocabulary else pair[0], text)
    tokens = list[Token]()
    # Refuse a sign that may or may not mean "back": half a pair of « », or the dash of "move-b".
    if text.count("«") != text.count("»") or Word.FILLER in map(vocabulary.get, re.findall(r"(\w+)-[^\W\d]\b", text)):
        raise UnreadableMove
    for found in re.finditer(r"(?P<word>[^\W\d_]+)|(?P<number>\d+)|<->|<-|->|\S", text):
        piece = found[0]
        before = text[: found.start()][-1:]
        after = text[found.end() :][:1]
        if found["word"]:
            tokens += _split_run(piece, vocabulary, before.isdigit() or after.isdigit())
        elif found["number"]:
            tokens.append(Count(int(piece)))
        elif piece.isascii() or piece in "←→↔¡¿·“”‘’«»":
            tokens.append(_sign_meaning(piece, before, after, one_pawn))
        else:
            raise UnreadableMove
    meaningful: list[Token] = [token for token in tokens if token is not Word.FILLER]
    if any(one is Word.TO and isinstance(other, Count) for one, other in pairwise(meaningful)):
        raise UnreadableMove
    pairs = pairwise([*meaningful, Word.FILLER])  # "b with 5" may be about one pawn
    return [Word.COMMA if one is Word.AND and isinstance(other, Count) else one for one, other in pairs]


def _extend_part(part: Part, token: Token, colour_last: bool) -> Part | None:
    """The part with this added, or None if it must be about another pawn."""
    match token:
        case Colour():
            free = part.colour is None and (part.letter is None or colour_last)
            return part._replace(colour=token) if free else None
        case Letter(number):
            return part._replace(letter=number) if part.letter is None else None
        case Count(squares):
            return part._replace(squares=squares) if part.squares is None else None
        case Word.FORWARD | Word.BACK:
            direction = 1 if token is Word.FORWARD else -1
            return part._replace(direction=direction) if part.direction in (None, direction) else None
    return part._replace(out=True) if token is Word.OUT else part._replace(home=True)


def _group_tokens(tokens: Sequence[Token], colour_last: bool) -> ParsedMove | None:
    """Group tokens by the pawn that they describe. None if that gives over two pawns, or two different cards.

    With `colour_last`, a colour may follow its pawn's letter, as in "b blue".
    """
    parts = list[Part]()
    separated = True
    for token in tokens:
        if isinstance(token, Card) or token in (Word.PAWN, Word.COMMA):
            continue
        if token in (Word.AND, Word.TO, *VERBS):
            separated = separated or parts[-1].letter is not None or parts[-1].colour is not None or token is Word.AND
            continue
        # Only a pawn or a count begins the next part. "b to home" and "b and back" are still about B.
        begins_part = not parts or (separated and isinstance(token, Colour | Letter | Count))
        if not begins_part and (longer := _extend_part(parts[-1], token, colour_last)) is not None:
            parts[-1] = longer
        else:
            parts.append(_extend_part(Part(), token, colour_last) or Part())
        separated = False
    cards = {token for token in tokens if isinstance(token, Card)}
    verbs = frozenset(verb for verb in VERBS if verb in tokens)
    return ParsedMove(min(cards, default=None), tuple(parts), verbs) if len(parts) <= 2 and len(cards) <= 1 else None


def _readings(tokens: list[Token]) -> Iterator[list[Token]]:
    """Each way to resolve ambiguous tokens: a first number is a card or a count; a comma may separate pawns."""
    first = next(n for n, token in enumerate(tokens) if token not in CONNECTIVES)
    first_meanings = [tokens[first]]
    if isinstance(number := tokens[first], Count) and str(number.squares) in CARD_BY_TEXT:
        first_meanings.insert(0, CARD_BY_TEXT[str(number.squares)])
    for token, comma in product(first_meanings, (Word.AND, Word.COMMA)):
        yield [comma if each is Word.COMMA else each for each in [*tokens[:first], token, *tokens[first + 1 :]]]


def parse_move(text: str, vocabulary: Vocabulary, mover: Colour, *, one_pawn: bool) -> list[ParsedMove]:
    """Parse a typed move, or raise `UnreadableMove`. `one_pawn` says that the play may be a plain move of one pawn.

    The result has each possible meaning, the plainest first. Every word and sign of the text is accounted for in each.
    """
    if not text.strip():
        return [ParsedMove()]
    if len(text) > MAX_TYPED:
        raise UnreadableMove
    tokens: list[Token] = [mover if token is Word.MINE else token for token in _tokens(text, vocabulary, one_pawn)]
    if all(token in CONNECTIVES for token in tokens):
        raise UnreadableMove
    meanings = []
    for reading in _readings(tokens):
        names = [token for token in reading if token is not Word.PAWN]
        # "a blue b" is always A and Blue B. A colour can follow its letter only where no letter comes after it.
        colour_may_be_last = any(
            isinstance(one, Colour) and not isinstance(after, Letter) for one, after in pairwise([*names, None])
        )
        meanings += [_group_tokens(reading, False), _group_tokens(reading, True) if colour_may_be_last else None]
    if not (readable := [meaning for meaning in dict.fromkeys(meanings) if meaning is not None]):
        raise UnreadableMove
    return readable
