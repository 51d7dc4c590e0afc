"""Split the text of a typed move into tokens."""

import re
import unicodedata
from collections.abc import Mapping, Sequence

from engine.board import Colour
from engine.letter_words import wordings_of
from engine.move_tokens import (
    FILLERS,
    LOOK_ALIKES,
    PAWN_LETTERS,
    Count,
    Flaw,
    Maybe,
    Meaning,
    Token,
    UnreadableMove,
    Vocabulary,
    Word,
    Wording,
    normalize,
)

MAX_TYPED = 100  # characters

# A change of script ends a word, since Japanese puts no space around a pawn's letter.
_PIECES = re.compile(r"(?P<word>[a-zœæø]+|[^\W\d_a-z]+)|(?P<number>\d+)|(?P<space>\s+)|<->|<-|->|\S")
_PLAIN_SIGNS = {
    **dict.fromkeys(("<-", "<", "←"), Word.BACK),
    **dict.fromkeys(("<->", "↔"), Word.SWAP),
    **dict.fromkeys(",;、", Word.COMMA),
    "&": Word.AND,
}


def _split_run(run: str, known: Mapping[str, Meaning], touches_number: bool) -> list[str] | None:
    """Split a run of letters into words and pawn letters, so that `bback` reads as `b back`. None if it is unknown.

    Short words turn up by accident (`cal` is not `c al`), so a run with a pawn's letter is split around them only if
    it touches a number, or also holds a colour or a longer word.
    """
    if run in PAWN_LETTERS or run in LOOK_ALIKES or run in known:
        return [run]
    pieces = re.findall("|".join([*sorted(map(re.escape, known), key=len, reverse=True), "."]), run)
    if any(piece not in known and piece not in PAWN_LETTERS for piece in pieces):
        return None
    words = [piece for piece in pieces if piece not in PAWN_LETTERS]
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
        return Maybe(Word.BACK) if previous in FILLERS else None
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


def _as_typed(piece: str, typed: str) -> str:
    """An unknown piece of the normalized text, with the capitals and accents that the player gave it."""
    return next((word for word in re.findall(r"[^\W\d_]+", typed) if piece in normalize(word)), piece)


def _without_fillers(tokens: Sequence[Token]) -> list[Token]:
    """The tokens that say something of a play. In a language with no articles, "square" with no number is one.

    With no direction it is refused, since the Portuguese for a square also means Home.
    """
    if Word.SQUARE in tokens and not any(isinstance(token, Count) for token in tokens):
        if Word.FORWARD not in tokens and Word.BACK not in tokens:
            raise UnreadableMove(Flaw.NAMES_A_SQUARE)
        tokens = [Count(1) if token is Word.SQUARE else token for token in tokens]
    return [token for token in tokens if token not in FILLERS]


def tokenize(typed: str, vocabulary: Vocabulary, *, one_pawn: bool) -> list[Wording]:
    """Split a text into tokens, without filler words, once for each wording. Raises `UnreadableMove`.

    With `one_pawn`, a dash, a plus or an arrow is a direction. In a split or a swap they mostly tie things together.
    """
    if len(typed) > MAX_TYPED:
        raise UnreadableMove(Flaw.TOO_LONG)
    text = normalize(re.sub(r"\b[àÀ]\b", "to", unicodedata.normalize("NFC", typed)))  # with its accent, it is no pawn
    text = re.sub(r"['’]s\b|(?<![\w'’])[cd]['’](?=\w)", "", text)  # nor is the start of "d'une case"
    text = re.sub("[−‐–—]|(?<=[a-d])ー", "-", text).strip()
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
                tokens.append(PAWN_LETTERS.get(word) or LOOK_ALIKES.get(word) or known[word])
        elif not (piece.isascii() or piece in "←→↔¡¿·“”„‘’«»、。・「」『』"):
            raise UnreadableMove(Flaw.UNKNOWN_WORD, piece)
        elif meaning := _sign(piece, before, after, tokens[-1] if tokens else None, one_pawn):
            tokens.append(meaning)
    return [wording._replace(tokens=_without_fillers(wording.tokens)) for wording in wordings_of(tokens, letter_words)]
