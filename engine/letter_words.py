"""Tell a pawn's letter from a word that is spelt the same, as "a" is in `back a space`."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

from engine.board import Colour
from engine.cards import CARD_BY_TEXT, Card
from engine.move_tokens import FILLERS, Count, Flaw, Letter, Meaning, Token, UnreadableMove, Word, Wording

MAX_WORDINGS = 32  # ways to take the letters of one text, which double with each letter that may be a word

_BEFORE_A_TARGET = (Word.WITH, Word.TO, Word.BUMP, Word.SWAP, Word.OUT, Card.SORRY)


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
    if around.is_movers_place and isinstance(around.after[0], Colour) and meaning is not Word.WITH:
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
        return [token for token in around.after if token not in FILLERS][:2] == [Word.PAWN, Word.OUT]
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


def wordings_of(tokens: Sequence[Token], letter_words: Mapping[int, Sequence[Meaning]]) -> list[Wording]:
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
