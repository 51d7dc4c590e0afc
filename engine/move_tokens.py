"""Split a typed move into words, pawn letters, numbers and signs, whatever its language."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from itertools import takewhile
from typing import NamedTuple, TypeAlias

from engine.board import LETTERS, Colour
from engine.cards import CARD_BY_TEXT, Card

MAX_TYPED = 100  # characters
MAX_WORDINGS = 32  # ways to take the letters of one text, which double with each letter that may be a word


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
            if word in _PAWN_LETTERS or word in _LOOK_ALIKES:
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


_PAWN_LETTERS = {letter: Letter(number) for number, letter in enumerate(LETTERS.lower())}
_LOOK_ALIKES = {
    "\N{CYRILLIC SMALL LETTER A}": _PAWN_LETTERS["a"],
    "\N{CYRILLIC SMALL LETTER VE}": _PAWN_LETTERS["b"],
    "\N{CYRILLIC SMALL LETTER ES}": _PAWN_LETTERS["c"],
}
# These say nothing of a play, and only help to tell a letter from a word.
_FILLERS = (Word.FILLER, Word.THE, Word.INDEFINITE, Word.SQUARE, Word.PLAY)
_BEFORE_A_TARGET = (Word.WITH, Word.TO, Word.BUMP, Word.SWAP, Word.OUT, Card.SORRY)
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


def _split_run(run: str, known: Mapping[str, Meaning], touches_number: bool) -> list[str] | None:
    """Split a run of letters into words and pawn letters, so that `bback` reads as `b back`. None if it is unknown.

    Short words turn up by accident (`cal` is not `c al`), so a run with a pawn's letter is split around them only if
    it touches a number, or also holds a colour or a longer word.
    """
    if run in _PAWN_LETTERS or run in _LOOK_ALIKES or run in known:
        return [run]
    pieces = re.findall("|".join([*sorted(map(re.escape, known), key=len, reverse=True), "."]), run)
    if any(piece not in known and piece not in _PAWN_LETTERS for piece in pieces):
        return None
    words = [piece for piece in pieces if piece not in _PAWN_LETTERS]
    has_long_word = any(len(word) > 3 or isinstance(known[word], Colour) for word in words)
    if words and run.isascii() and not (touches_number or has_long_word):
        return None
    return pieces


def _dash(before: str, after: str, previous: Token | None, one_pawn: bool) -> Token | None:
    """The meaning of a dash: backward, or nothing where it only ties two things together."""
    if not one_pawn:
        is_minus = (after[:1].isdigit() and not before[-1:].isalnum()) or not (before and after)
        return Word.BACK if is_minus else None
    if before[-1:].isalpha() and after[:1].isalpha():  # "red-b" is a name, but "move-b" may be "move -b"
        return Maybe(Word.BACK) if previous in _FILLERS else None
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


def _is_owner(token: Token | None) -> bool:
    return isinstance(token, Colour) or token in (Word.MINE, Word.THEIRS)


class _Neighbours(NamedTuple):
    """The tokens on each side of a word, without spaces."""

    before: list[Token]
    after: list[Token]

    @classmethod
    def of(cls, before: Sequence[Token], after: Sequence[Token]) -> "_Neighbours":
        return cls(
            [token for token in before if token is not Word.SPACE],
            [token for token in after if token is not Word.SPACE],
        )

    @property
    def previous(self) -> Token | None:
        return self.before[-1] if self.before else None

    @property
    def name(self) -> list[Token]:
        """The words that come next and name a pawn, such as "the blue b"."""

        def is_in_a_name(token: Token) -> bool:
            return _is_owner(token) or isinstance(token, Letter) or token in (Word.THE, Word.INDEFINITE, Word.PAWN)

        return list(takewhile(is_in_a_name, self.after))

    @property
    def letter_follows(self) -> bool:
        """Whether the name that comes next has a letter."""
        return any(isinstance(token, Letter) for token in self.name)

    @property
    def bare_colour_follows(self) -> bool:
        """Whether the name that comes next is an owner alone, as "blue" is in `a blue 5`."""
        return len(self.name) == 1 and _is_owner(self.name[0])

    @property
    def is_targets_place(self) -> bool:
        """Whether the word may lead to a target, as in `bump a blue` or `b with a blue`, and to no pawn that moves."""
        leads = isinstance(self.previous, Letter) or self.previous in _BEFORE_A_TARGET
        past_the_card = [*self.before[1:], *self.after]
        has_direction = any(token in (Word.FORWARD, Word.BACK) for token in (*self.before, *self.after))
        return leads and not has_direction and not any(isinstance(token, Count) for token in past_the_card)

    @property
    def is_movers_place(self) -> bool:
        """Whether the word stands where "a" does in `a blue b`, `11 a blue b` or `red a blue b`."""
        is_first = self.before in ([], [Count(Card.ELEVEN)])
        ends_a_name = _is_owner(self.previous) and not any(isinstance(token, Letter) for token in self.before)
        return self.letter_follows and (is_first or ends_a_name)


def _may_be_indefinite(around: _Neighbours) -> bool:
    """Whether an indefinite article could stand here: "a square", "a blue pawn", "with a 5" or "play a swap"."""
    match around.after:
        case [Word.SQUARE | Word.CARD | Card(), *_] | [Word.FORWARD | Word.BACK, Word.SQUARE, *_]:
            return True
        case [Word.PAWN | Word.THEIRS | Colour(), *_]:
            return not (around.letter_follows or around.previous is Word.PAWN or _is_owner(around.previous))
        case [Count(squares), *rest] if str(squares) in CARD_BY_TEXT:
            return around.previous in (Word.PLAY, Word.WITH, Word.SPLIT, Word.PASS) or Word.CARD in rest[:1]
        case [Word.SPLIT | Word.SWAP | Word.BUMP | Word.PASS, *_]:
            return around.previous in (Word.PLAY, Word.WITH)
        case [Word.FILLER, *_]:
            return around.previous is Word.PLAY
    return False


def _may_be_word(meaning: Meaning, around: _Neighbours) -> bool:
    """Whether a letter could be a word with this meaning here. Such a word is short, and leans on what follows it."""
    if around.bare_colour_follows and not around.is_targets_place:
        return False
    if meaning is Word.INDEFINITE:
        return _may_be_indefinite(around)
    if around.is_movers_place and isinstance(around.after[0], Colour):
        return False
    if around.is_movers_place and meaning is Word.TO and around.after[0] is not Word.THE:
        return False  # `a b` is two pawns, but "a la b" is "to the B"
    match around.after:
        case [Word.THE, noun, *_]:
            return len(around.name) > 1 or noun is Word.HOME
        case [Word.HOME | Word.CARD, *_]:
            return True
    return bool(around.name)


def _must_be_word(meaning: Meaning, around: _Neighbours) -> bool:
    """Whether a letter that could be a word with this meaning is surely no pawn."""
    if meaning is Word.INDEFINITE:  # "a pawn out" needs no letter, since pawns in Start are all alike
        return [token for token in around.after if token not in _FILLERS][:2] == [Word.PAWN, Word.OUT]
    # In "expulsa a azul b" it leads from the verb to a target that is named in full.
    names_the_target = around.letter_follows and sum(map(_is_owner, around.name)) == 1
    return meaning in (Word.TO, Word.THE) and around.previous in (Word.BUMP, Card.SORRY) and names_the_target


def _with_word(meaning: Token, after: Sequence[Token]) -> list[Token]:
    """A word and the tokens after it, where "a 5" is the card, and "a square" is a count of 1."""
    if meaning is not Word.INDEFINITE:
        return [meaning, *after]
    match [token for token in after if token is not Word.SPACE]:
        case [Count(squares) as number, *_] if str(squares) in CARD_BY_TEXT:
            return [CARD_BY_TEXT[str(squares)], *after[after.index(number) + 1 :]]
        case [Word.PAWN | Word.THEIRS | Colour() | Word.CARD | Card() | Word.FILLER, *_]:
            return [meaning, *after]
        case [Word.SPLIT | Word.SWAP | Word.BUMP | Word.PASS, *_]:
            return [meaning, *after]
    return [Count(1), *after]


def _word_meanings(meanings: Sequence[Meaning], before: Sequence[Token], after: Sequence[Token]) -> list[Meaning]:
    """The meanings that a letter could have as a word between these tokens. It has none if it touches a number."""
    if any(isinstance(token, Count) for token in (*before[-1:], *after[:1])):
        return []
    return [meaning for meaning in dict.fromkeys(meanings) if _may_be_word(meaning, _Neighbours.of(before, after))]


def _wordings(tokens: Sequence[Token], letter_words: Mapping[int, Sequence[Meaning]]) -> list[Wording]:
    """Each way to take the tokens, given the meanings of the letters that are also words, by their index.

    The tokens are read from the end, since what a short word can be depends on what follows it.
    """

    def lengthened(ending: Wording, index: int) -> Iterator[Wording]:
        meanings = _word_meanings(letter_words.get(index, ()), tokens[:index], ending.tokens)
        for meaning in meanings:
            yield Wording(_with_word(meaning, ending.tokens), ending.as_words | {list(letter_words).index(index)})
        if not any(_must_be_word(meaning, _Neighbours.of(tokens[:index], ending.tokens)) for meaning in meanings):
            yield Wording(_with_word(tokens[index], ending.tokens), ending.as_words)

    wordings = [Wording([], frozenset())]
    for index in reversed(range(len(tokens))):
        wordings = [wording for ending in wordings for wording in lengthened(ending, index)]
        if len(wordings) > MAX_WORDINGS:
            raise UnreadableMove(Flaw.TOO_LONG)
    return wordings


def _as_typed(piece: str, typed: str) -> str:
    """An unknown piece of the normalized text, with the capitals and accents that the player gave it."""
    return next((word for word in re.findall(r"[^\W\d_]+", typed) if piece in normalize(word)), piece)


def tokenize(typed: str, vocabulary: Vocabulary, *, one_pawn: bool) -> list[Wording]:
    """Split a text into tokens, without filler words, once for each wording. Raises `UnreadableMove`.

    With `one_pawn`, a dash, a plus or an arrow is a direction. In a split or a swap they mostly tie things together.
    """
    if len(typed) > MAX_TYPED:
        raise UnreadableMove(Flaw.TOO_LONG)
    text = re.sub(r"['’]s\b", "", normalize(typed))
    text = re.sub("[−‐–—]", "-", text).strip()
    # A phrase of two words is in the vocabulary as one.
    known = vocabulary.words
    text = re.sub(r"(\w{2,}) (?=(\w{2,}))", lambda pair: pair[1] if pair[1] + pair[2] in known else pair[0], text)
    tokens = list[Token]()
    letter_words = dict[int, Sequence[Meaning]]()
    for found in _PIECES.finditer(text):
        piece = found[0]
        before = text[: found.start()]
        after = text[found.end() :]
        if found["space"]:
            tokens.append(Word.SPACE)
        elif found["number"]:
            tokens.append(Count(int(piece)))
        elif found["word"]:
            words = _split_run(piece, known, before[-1:].isdigit() or after[:1].isdigit())
            if words is None:
                raise UnreadableMove(Flaw.UNKNOWN_WORD, _as_typed(piece, typed))
            for word in words:
                if word in vocabulary.letter_words:
                    letter_words[len(tokens)] = vocabulary.letter_words[word]
                tokens.append(_PAWN_LETTERS.get(word) or _LOOK_ALIKES.get(word) or known[word])
        elif not (piece.isascii() or piece in "←→↔¡¿·“”„‘’«»、。・「」"):
            raise UnreadableMove(Flaw.UNKNOWN_WORD, piece)
        elif meaning := _sign(piece, before, after, tokens[-1] if tokens else None, one_pawn):
            tokens.append(meaning)
    return [
        wording._replace(tokens=[token for token in wording.tokens if token not in _FILLERS])
        for wording in _wordings(tokens, letter_words)
    ]
