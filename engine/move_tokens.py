"""What a typed move is made of, whatever its language: words, pawn letters, numbers and signs."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

from engine.board import LETTERS, Colour
from engine.cards import Card


class Word(Enum):
    """The meaning of a word or sign that is not a colour, card, pawn letter or number."""

    FILLER = auto()
    THE = auto()
    INDEFINITE = auto()  # the article "a", which is also the number in "a square"
    SQUARE = auto()  # in the singular
    PLAY = auto()  # the verb that takes a card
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
    """A sign that has this meaning, or none at all."""

    meaning: Word


Token: TypeAlias = Colour | Card | Word | Letter | Count | Maybe
Meaning: TypeAlias = Colour | Card | Word


class Vocabulary(NamedTuple):
    """The words that a move may use, each as `normalize` leaves it."""

    words: Mapping[str, Meaning]
    letter_words: Mapping[str, Sequence[Meaning]]  # those spelt like a pawn's letter, with all their meanings

    @classmethod
    def of(cls, entries: Iterable[tuple[str, Meaning]]) -> "Vocabulary":
        """The vocabulary of these words and meanings. A repeated word keeps the later, unless it is a letter."""
        words = dict[str, Meaning]()
        letter_words = dict[str, list[Meaning]]()
        for word, meaning in entries:
            if word in PAWN_LETTERS or word in LOOK_ALIKES:
                letter_words.setdefault(word, []).append(meaning)
            else:
                words[word] = meaning
        return cls(words, letter_words)


class Wording(NamedTuple):
    """The tokens of a text, with each letter that is also a word taken as one or the other."""

    tokens: list[Token]
    as_words: frozenset[int]  # which of those letters are taken as words, where the first in the text is 0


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


PAWN_LETTERS = {letter: Letter(number) for number, letter in enumerate(LETTERS.lower())}
# Cyrillic letters that look like a pawn's, and those that sound like one and look like no other.
LOOK_ALIKES = {
    "\N{CYRILLIC SMALL LETTER A}": PAWN_LETTERS["a"],
    "\N{CYRILLIC SMALL LETTER VE}": PAWN_LETTERS["b"],
    "\N{CYRILLIC SMALL LETTER ES}": PAWN_LETTERS["c"],
    "\N{CYRILLIC SMALL LETTER BE}": PAWN_LETTERS["b"],
    "\N{CYRILLIC SMALL LETTER TSE}": PAWN_LETTERS["c"],
    "\N{CYRILLIC SMALL LETTER DE}": PAWN_LETTERS["d"],
}
# These say nothing of a play, and only help to tell a letter from a word.
FILLERS = (Word.FILLER, Word.THE, Word.INDEFINITE, Word.SQUARE, Word.PLAY)


def normalize(text: str) -> str:
    """The text in lower case, without accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))
