"""Read typed words (`b`, `B back`, `3a 4b`, `a with blue b`) as wishes. Words that can be taken two ways give two."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import pairwise, product
from typing import NamedTuple, TypeAlias

from engine.board import LETTERS, Colour
from engine.cards import CARD_BY_TEXT, Card

MAX_TYPED = 100


class Word(Enum):
    FILLER = auto()
    PAWN = auto()
    AND = auto()  # parts one pawn from the next
    COMMA = auto()  # may do so
    TO = auto()  # does so too. Before a number it names a square, which is not a way to give a move
    MINE = auto()
    FORWARD = auto()
    BACK = auto()
    OUT = auto()  # of Start
    HOME = auto()
    BUMP = auto()
    SPLIT = auto()
    SWAP = auto()
    PASS = auto()


@dataclass(frozen=True, slots=True)
class Letter:
    number: int


@dataclass(frozen=True, slots=True)
class Count:
    squares: int


Token: TypeAlias = Colour | Card | Word | Letter | Count
Vocabulary: TypeAlias = Mapping[str, Colour | Card | Word]  # its keys are `plain` text
VERBS = (Word.BUMP, Word.SPLIT, Word.SWAP, Word.PASS)
EMPTY = (Word.FILLER, Word.PAWN, Word.AND, Word.COMMA, Word.TO)


class UnreadableMove(ValueError):
    """Text that is not a move at all."""


class Part(NamedTuple):
    """What was said about one pawn. None is what was left unsaid."""

    colour: Colour | None = None
    letter: int | None = None
    squares: int | None = None
    direction: int | None = None
    out: bool = False
    home: bool = False


class ParsedMove(NamedTuple):
    card: Card | None = None
    parts: tuple[Part, ...] = ()
    verbs: frozenset[Word] = frozenset()


def normalize(text: str) -> str:
    """Lower case, without accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def _unglued(run: str, vocabulary: Vocabulary, by_a_number: bool) -> list[Token]:
    """`bback` is `b back`. But `cal` is not `c al`: a short word counts only in company that shows it to be one."""
    pieces = re.findall("|".join([*sorted(map(re.escape, vocabulary), key=len, reverse=True), "."]), run)
    if any(piece not in vocabulary and piece not in LETTERS.lower() for piece in pieces):
        raise UnreadableMove
    words = [piece for piece in pieces if piece in vocabulary]
    sure = by_a_number or any(len(word) > 3 or isinstance(vocabulary[word], Colour) for word in words)
    if len(pieces) > 1 and words and not sure:
        raise UnreadableMove
    return [vocabulary[piece] if piece in vocabulary else Letter(LETTERS.lower().index(piece)) for piece in pieces]


def _without_articles(text: str, vocabulary: Vocabulary) -> str:
    """The "a" of "a pawn", "a blue pawn" or "a la azul" names no pawn, unless a letter follows."""

    def kept(found: re.Match[str]) -> str:
        meanings = [vocabulary.get(word, word) for word in found[1].split()]
        match meanings:
            case [Word.PAWN, *rest] | [Colour(), Word.PAWN, *rest] | [Word.FILLER, Colour(), *rest]:
                return "a" if rest and rest[0] in list(LETTERS.lower()) else ""
        return "a"

    return re.sub(r"\ba(?=((?: +[^\W\d_]+)+))", kept, text)


def _sign(sign: str, before: str, after: str, one_pawn: bool) -> Word:
    """Where one pawn moves, a dash or a plus is its direction. In a split or a swap they mostly join things."""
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
    text = _without_articles(re.sub("[−‐–—]", "-", re.sub(r"['’]s\b", "", normalize(text))), vocabulary).strip()
    # A phrase of two words is in the vocabulary as one.
    text = re.sub(r"(\w{2,}) (?=(\w{2,}))", lambda pair: pair[1] if pair[1] + pair[2] in vocabulary else pair[0], text)
    tokens = list[Token]()
    # Either may be meant as a direction: "move-b", or half a pair of quotes.
    if text.count("«") != text.count("»") or Word.FILLER in map(vocabulary.get, re.findall(r"(\w+)-[^\W\d]\b", text)):
        raise UnreadableMove
    for found in re.finditer(r"(?P<word>[^\W\d_]+)|(?P<number>\d+)|<->|<-|->|\S", text):
        piece, before, after = found[0], text[: found.start()][-1:], text[found.end() :][:1]
        if found["word"]:
            tokens += _unglued(piece, vocabulary, before.isdigit() or after.isdigit())
        elif found["number"]:
            tokens.append(Count(int(piece)))
        elif piece.isascii() or piece in "←→↔¡¿·“”‘’«»":
            tokens.append(_sign(piece, before, after, one_pawn))
        else:
            raise UnreadableMove
    meaningful: list[Token] = [token for token in tokens if token is not Word.FILLER]
    if any(one is Word.TO and isinstance(other, Count) for one, other in pairwise(meaningful)):
        raise UnreadableMove
    pairs = pairwise([*meaningful, Word.FILLER])  # "b with 5" may be about one pawn
    return [Word.COMMA if one is Word.AND and isinstance(other, Count) else one for one, other in pairs]


def _said_of(part: Part, token: Token, colour_last: bool) -> Part | None:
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


def _wish(tokens: Sequence[Token], colour_last: bool) -> ParsedMove | None:
    parts, apart = list[Part](), True
    for token in tokens:
        if isinstance(token, Card) or token in (Word.PAWN, Word.COMMA):
            continue
        if token in (Word.AND, Word.TO, *VERBS):
            apart = apart or parts[-1].letter is not None or parts[-1].colour is not None or token is Word.AND
            continue
        # Only a pawn or a count begins the next part. "b to home" and "b and back" are still about B.
        begins = not parts or (apart and isinstance(token, Colour | Letter | Count))
        if not begins and (longer := _said_of(parts[-1], token, colour_last)) is not None:
            parts[-1] = longer
        else:
            parts.append(_said_of(Part(), token, colour_last) or Part())
        apart = False
    cards = {token for token in tokens if isinstance(token, Card)}
    verbs = frozenset(verb for verb in VERBS if verb in tokens)
    return ParsedMove(min(cards, default=None), tuple(parts), verbs) if len(parts) <= 2 and len(cards) <= 1 else None


def _readings(tokens: list[Token]) -> Iterator[list[Token]]:
    """A first number may be the card or a count, and a comma may part two pawns."""
    first = next(n for n, token in enumerate(tokens) if token not in EMPTY)
    firsts = [tokens[first]]
    if isinstance(number := tokens[first], Count) and str(number.squares) in CARD_BY_TEXT:
        firsts.insert(0, CARD_BY_TEXT[str(number.squares)])
    for token, comma in product(firsts, (Word.AND, Word.COMMA)):
        yield [comma if each is Word.COMMA else each for each in [*tokens[:first], token, *tokens[first + 1 :]]]


def parse_move(text: str, vocabulary: Vocabulary, mover: Colour, *, one_pawn: bool) -> list[ParsedMove]:
    """Each way to take the text, the plainest first. Every word and sign of it is accounted for in each."""
    if not text.strip():
        return [ParsedMove()]
    if len(text) > MAX_TYPED:
        raise UnreadableMove
    tokens: list[Token] = [mover if token is Word.MINE else token for token in _tokens(text, vocabulary, one_pawn)]
    if all(token in EMPTY for token in tokens):
        raise UnreadableMove
    wishes = []
    for read in _readings(tokens):
        names = [token for token in read if token is not Word.PAWN]
        # "a blue b" is always A and Blue B. A colour can follow its letter only where no letter comes after it.
        trails = any(
            isinstance(one, Colour) and not isinstance(after, Letter) for one, after in pairwise([*names, None])
        )
        wishes += [_wish(read, False), _wish(read, True) if trails else None]
    if not (readable := [wish for wish in dict.fromkeys(wishes) if wish is not None]):
        raise UnreadableMove
    return readable
