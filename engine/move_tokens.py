"""Split a typed move into words, pawn letters, numbers and signs, whatever its language."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum, auto
from typing import TypeAlias

from engine.board import LETTERS, Colour
from engine.cards import Card

MAX_TYPED = 100  # characters


class Word(Enum):
    """The meaning of a word or sign that is not a colour, card, pawn letter or number."""

    FILLER = auto()
    SPACE = auto()
    PAWN = auto()
    CARD = auto()  # makes the number beside it a card
    AND = auto()  # ends what is said of one pawn
    COMMA = auto()  # ends what is said of one pawn, but may also stand inside a name
    WITH = auto()  # ties a pawn to a count or to another pawn, on either side of it
    TO = auto()  # points from one pawn to the next. Before a number it names a square, which is refused
    MINE = auto()
    THEIRS = auto()
    REST = auto()  # what is left of a 7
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


@dataclass(frozen=True, slots=True)
class Maybe:
    """A word or sign that has this meaning, or none at all."""

    meaning: Word | Letter


Token: TypeAlias = Colour | Card | Word | Letter | Count | Maybe
Vocabulary: TypeAlias = Mapping[str, Colour | Card | Word]  # its keys have been through `normalize`


class Flaw(Enum):
    """What keeps a text from being read as a move."""

    TOO_LONG = auto()
    UNKNOWN_WORD = auto()
    NOTHING_NAMED = auto()
    NAMES_A_SQUARE = auto()
    TOO_MANY_PAWNS = auto()
    BOTH_WAYS = auto()
    TWO_KINDS = auto()
    LOOSE_COUNTS = auto()


class UnreadableMove(ValueError):
    """Text that is not a move at all. `word` is the unknown word or sign, if that is the flaw."""

    def __init__(self, flaw: Flaw, word: str = "") -> None:
        super().__init__(flaw, word)
        self.flaw = flaw
        self.word = word


_PAWN_LETTERS = {letter: Letter(number) for number, letter in enumerate(LETTERS.lower())}
# A change of script ends a word, since Japanese puts no space around a pawn's letter.
_PIECES = re.compile(r"(?P<word>[a-zœæø]+|[^\W\d_a-z]+)|(?P<number>\d+)|(?P<space>\s+)|<->|<-|->|\S")
_PLAIN_SIGNS = {
    **dict.fromkeys(("<-", "<", "←"), Word.BACK),
    **dict.fromkeys(("<->", "↔"), Word.SWAP),
    **dict.fromkeys(",;、", Word.COMMA),
    "&": Word.AND,
}


def normalize(text: str) -> str:
    """The text in lower case, without accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def _split_run(run: str, vocabulary: Vocabulary, touches_number: bool) -> list[Token] | None:
    """Split a run of letters into words and pawn letters, so that `bback` reads as `b back`. None if it is unknown.

    Short words turn up by accident (`cal` is not `c al`), so a run with a pawn's letter is split around them only if
    it touches a number, or also holds a colour or a longer word.
    """
    if run in _PAWN_LETTERS or run in vocabulary:
        return [_PAWN_LETTERS.get(run) or vocabulary[run]]
    pieces = re.findall("|".join([*sorted(map(re.escape, vocabulary), key=len, reverse=True), "."]), run)
    if any(piece not in vocabulary and piece not in _PAWN_LETTERS for piece in pieces):
        return None
    words = [piece for piece in pieces if piece not in _PAWN_LETTERS]
    has_long_word = any(len(word) > 3 or isinstance(vocabulary[word], Colour) for word in words)
    if words and run.isascii() and not (touches_number or has_long_word):
        return None
    return [_PAWN_LETTERS.get(piece) or vocabulary[piece] for piece in pieces]


def _dash(before: str, after: str, previous: Token | None, one_pawn: bool) -> Token | None:
    """The meaning of a dash: backward, or nothing where it only ties two things together."""
    if not one_pawn:
        is_minus = (after[:1].isdigit() and not before[-1:].isalnum()) or not (before and after)
        return Word.BACK if is_minus else None
    if before[-1:].isalpha() and after[:1].isalpha():  # "red-b" is a name, but "move-b" may be "move -b"
        return Maybe(Word.BACK) if previous is Word.FILLER else None
    if before.rstrip()[-1:].isdigit() and after.lstrip()[:1].isalpha():  # "10 - b"
        return Maybe(Word.BACK)
    return Word.BACK


def _sign(sign: str, before: str, after: str, previous: Token | None, one_pawn: bool) -> Token | None:
    """The meaning of a punctuation mark, if it has one, given the text on each side of it."""
    if sign == "-":
        return _dash(before, after, previous, one_pawn)
    if sign in ("->", ">", "→", "+"):
        if one_pawn:
            return Word.FORWARD
        if after.lstrip()[:1].isdigit():
            return None
        return Word.AND if sign == "+" else Word.TO
    if (sign == "«" and "»" not in after) or (sign == "»" and "«" not in before):  # an arrow, or half a quotation
        return Maybe(Word.BACK if sign == "«" else Word.FORWARD)
    return _PLAIN_SIGNS.get(sign)


def _letter_or_article(before: list[Token], after: list[Token], vocabulary: Vocabulary) -> Token:
    """The meaning of an "a", which is no pawn's letter in "a pawn", "a blue pawn" or "a la azul"."""
    pawn_a = _PAWN_LETTERS["a"]
    previous = next((token for token in reversed(before) if token is not Word.SPACE), None)
    following = [token for token in after if token is not Word.SPACE]
    if previous in (Word.PAWN, Word.MINE, Word.THEIRS) or isinstance(previous, Colour):
        return pawn_a
    match following:
        case [Word.PAWN, Letter(), *_] if "a" in vocabulary:  # a language that lists it, for "a peça b"
            return Word.FILLER
        case [Word.PAWN, Word.OUT]:  # pawns in Start are all alike
            return Word.FILLER
        case [Word.PAWN, *rest] | [Colour(), Word.PAWN, *rest] | [Word.FILLER, Colour(), *rest]:
            return pawn_a if rest and isinstance(rest[0], Letter) else Maybe(pawn_a)
        case [Colour(), Letter(), *_] if previous is Word.BUMP and any(isinstance(token, Letter) for token in before):
            return Word.FILLER  # "c expulsa a azul b" has already named the pawn that moves
    return pawn_a


def _as_typed(piece: str, typed: str) -> str:
    """An unknown piece of the normalized text, with the capitals and accents that the player gave it."""
    return next((word for word in re.findall(r"[^\W\d_]+", typed) if piece in normalize(word)), piece)


def tokenize(typed: str, vocabulary: Vocabulary, *, one_pawn: bool) -> list[Token]:
    """Split a text into tokens, without filler words, or raise `UnreadableMove`.

    With `one_pawn`, a dash, a plus or an arrow is a direction. In a split or a swap they mostly tie things together.
    """
    if len(typed) > MAX_TYPED:
        raise UnreadableMove(Flaw.TOO_LONG)
    text = re.sub(r"['’]s\b", "", normalize(typed))
    text = re.sub("[−‐–—]", "-", text).strip()
    # A phrase of two words is in the vocabulary as one.
    text = re.sub(r"(\w{2,}) (?=(\w{2,}))", lambda pair: pair[1] if pair[1] + pair[2] in vocabulary else pair[0], text)
    tokens = list[Token]()
    for found in _PIECES.finditer(text):
        piece = found[0]
        before = text[: found.start()]
        after = text[found.end() :]
        if found["space"]:
            tokens.append(Word.SPACE)
        elif found["number"]:
            tokens.append(Count(int(piece)))
        elif found["word"]:
            words = _split_run(piece, vocabulary, before[-1:].isdigit() or after[:1].isdigit())
            if words is None:
                raise UnreadableMove(Flaw.UNKNOWN_WORD, _as_typed(piece, typed))
            tokens += words
        elif not (piece.isascii() or piece in "←→↔¡¿·“”„‘’«»、。・「」"):
            raise UnreadableMove(Flaw.UNKNOWN_WORD, piece)
        elif meaning := _sign(piece, before, after, tokens[-1] if tokens else None, one_pawn):
            tokens.append(meaning)
    tokens = [
        _letter_or_article(tokens[:index], tokens[index + 1 :], vocabulary) if token == Letter(0) else token
        for index, token in enumerate(tokens)
    ]
    return [token for token in tokens if token is not Word.FILLER]
