"""Parse a typed move, such as `b`, `back 4 with b`, `3a 4b` or `a with blue b`, into each of its readings.

Readings come from the words alone, never from the position, so no word is moved to make an illegal play legal.

1. A number is a count. It may be the card if it comes first, or if it cannot be a count.
2. The words are cut once at most, and each side says one pawn's colour, letter, count and direction in any order.
3. The first pawn moves and the second is its target, unless a colour or another keyword says which is which.

Where these rules leave a doubt that the position must not settle, the reading is not `sure`, and is only asked about.
A letter that is also a word, such as "a", is read both ways wherever both make sense, and `as_words` tells them apart.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from engine.board import Colour
from engine.cards import CARD_BY_TEXT, Card
from engine.move_tokenizer import tokenize
from engine.move_tokens import Count, Flaw, Letter, Maybe, Token, UnreadableMove, Vocabulary, Word, Wording
from engine.moves import Kind

CARDS_OF_KIND = {Kind.SPLIT: (Card.SEVEN,), Kind.SWAP: (Card.ELEVEN, Card.SORRY)}  # the others take any card
_MAX_NUMBERS = 3  # a card, and a count for each of two pawns
_KIND_OF_VERB = {Word.SPLIT: Kind.SPLIT, Word.SWAP: Kind.SWAP, Word.PASS: Kind.PASS}
_DETAILS = (Word.REST, Word.FORWARD, Word.BACK, Word.OUT, Word.HOME)
_LINKS = (Word.SPACE, Word.PAWN, Word.CARD, Word.AND, Word.COMMA, Word.WITH, Word.TO)
_ENDS_A_NAME = (Word.AND, Word.WITH, Word.TO, Word.BUMP, *_KIND_OF_VERB)
# How far apart a token sets its neighbours. A count belongs to the nearer pawn, so `a3 b` is not `a 3b`.
_WIDTH: dict[Token, int] = {
    Word.SPACE: 1,
    Word.WITH: 1,
    Word.TO: 1,
    Word.BUMP: 2,
    Word.SWAP: 2,
    Word.COMMA: 2,
    Word.AND: 3,
}


class Part(NamedTuple):
    """What the text says about one pawn. A field that it leaves unsaid is None."""

    colour: Colour | None = None
    letter: int | None = None
    theirs: bool = False  # the pawn is an opponent's
    squares: int | None = None
    direction: int | None = None  # 1 is forward, -1 is backward
    out: bool = False  # the pawn leaves Start
    home: bool = False  # the pawn reaches Home

    @property
    def name(self) -> "Part":
        """The part without what it says of the pawn's movement."""
        return Part(self.colour, self.letter, self.theirs)

    @property
    def is_named(self) -> bool:
        return self.name != Part()

    @property
    def has_movement(self) -> bool:
        return self != self.name


class ParsedMove(NamedTuple):
    """One reading of a typed move."""

    kind: Kind  # MOVE, SPLIT, SWAP (which takes in Sorry!) or PASS (which takes in a discard)
    card: Card | None = None
    movers: tuple[Part, ...] = ()  # in the order typed
    target: Part | None = None  # the pawn that is swapped with, or bumped
    bumps: bool = False
    has_verb: bool = False  # a word such as "swap" gave the kind
    number_first: bool = False  # the text begins with a number that some card bears
    sure: bool = True
    as_words: frozenset[int] = frozenset()  # the letters that are taken as words, as in `Wording`

    @property
    def parts(self) -> tuple[Part, ...]:
        return self.movers if self.target is None else (*self.movers, self.target)


class _Grouping(NamedTuple):
    """The parts that tokens fall into, and the tokens that stand between two of them."""

    parts: tuple[Part, ...]
    gap: tuple[Token, ...] = ()
    sure: bool = True


def _is_name(token: Token) -> bool:
    return isinstance(token, Colour | Letter) or token is Word.THEIRS


def _is_about_a_pawn(token: Token) -> bool:
    return _is_name(token) or isinstance(token, Count) or token in _DETAILS


def _inside_name(tokens: Sequence[Token]) -> list[Token]:
    """The tokens that stand between one pawn's colour and its letter."""
    name = [index for index, token in enumerate(tokens) if _is_name(token)]
    return [token for token in tokens[name[0] : name[-1]] if not _is_name(token)] if name else []


def _part(tokens: Sequence[Token], side: Sequence[Colour]) -> Part | None:
    """What the tokens say of one pawn. None if they cannot all be about the same one."""
    colours = {token for token in tokens if isinstance(token, Colour)}
    letters = [token.number for token in tokens if isinstance(token, Letter)]
    counts = [token.squares for token in tokens if isinstance(token, Count)]
    directions = [sign for word, sign in ((Word.FORWARD, 1), (Word.BACK, -1)) if word in tokens]
    if max(len(colours), len(letters), len(counts) + tokens.count(Word.REST), len(directions)) > 1:
        return None
    if any(token in _ENDS_A_NAME for token in _inside_name(tokens)):
        return None
    return Part(
        colour=min(colours, default=None),
        letter=min(letters, default=None),
        theirs=Word.THEIRS in tokens or not colours.issubset(side),
        squares=min(counts, default=None),
        direction=min(directions, default=None),
        out=Word.OUT in tokens,
        home=Word.HOME in tokens,
    )


def _are_two_pawns(first: Part, second: Part, gap: Sequence[Token], fit_in_one: bool) -> bool:
    """Whether the two sides of a cut are two pawns, though one of them may have no name."""
    if (first.is_named and second.is_named) or first.theirs or second.theirs:
        return True
    counted = all(part.is_named or part.squares is not None for part in (first, second))
    return counted and (Word.AND in gap or not fit_in_one)


def _cuts(tokens: Sequence[Token], side: Sequence[Colour], fit_in_one: bool) -> list[_Grouping]:
    """Each way to cut the tokens in two, a pawn to a side. A name is broken up only if nothing else will do."""
    cuts = []
    last_resorts = []
    for left, right in pairwise(index for index, token in enumerate(tokens) if _is_about_a_pawn(token)):
        first = _part(tokens[: left + 1], side)
        second = _part(tokens[right:], side)
        gap = tuple(tokens[left + 1 : right])
        if first is None or second is None or not _are_two_pawns(first, second, gap, fit_in_one):
            continue
        # "a blue b" is always A and Blue B, and "b red" is one pawn to Red. But "a red b blue" must part "red b".
        after_owner = isinstance(tokens[left], Colour) or tokens[left] is Word.THEIRS
        owner_then_letter = after_owner and isinstance(tokens[right], Letter)
        letter_then_own = isinstance(tokens[left], Letter) and tokens[right] is side[0] and second.letter is None
        parts_a_name = set(gap) <= {Word.SPACE} and (owner_then_letter or letter_then_own)
        inside_names = _inside_name(tokens[: left + 1]) + _inside_name(tokens[right:])
        cut = _Grouping((first, second), gap, sure=Word.COMMA not in inside_names)
        if parts_a_name or any(map(_is_about_a_pawn, inside_names)):
            last_resorts.append(cut)
        else:
            cuts.append(cut)
    return cuts if cuts or fit_in_one else last_resorts


def _names(grouping: _Grouping) -> list[Part]:
    return [part.name for part in grouping.parts if part.is_named]


def _width(grouping: _Grouping) -> int:
    """How far apart the two parts stand. "To" parts two pawns, unless it may tie a count to one, as in "3 to a"."""
    if Word.TO in grouping.gap and all(part.squares is None for part in grouping.parts):
        return _WIDTH[Word.AND]
    return max((_WIDTH.get(token, 0) for token in grouping.gap), default=0)


def _shares(grouping: _Grouping) -> tuple[object, ...]:
    """What decides each pawn's share of the play: its count, or else its getting Home or leaving Start."""
    if any(part.squares is not None for part in grouping.parts):
        return tuple((part.name, part.squares) for part in grouping.parts)
    has_target = any(part.theirs for part in grouping.parts)
    return tuple((part.home, part.out and not has_target) for part in grouping.parts)


def _groupings(tokens: Sequence[Token], side: Sequence[Colour]) -> Iterator[_Grouping]:
    """Each way to share the tokens among pawns. Of cuts that give the same names, those at the widest gap count."""
    if not any(map(_is_about_a_pawn, tokens)):
        yield _Grouping(())
        return
    whole = _part(tokens, side)
    if whole is not None:
        yield _Grouping((whole,))
    cuts = _cuts(tokens, side, whole is not None)
    for cut in cuts:
        rivals = [other for other in cuts if _names(other) == _names(cut) and _width(other) >= _width(cut)]
        if all(_width(other) == _width(cut) for other in rivals):
            rivals_agree = all(_shares(other) == _shares(cut) for other in rivals)  # not so for "a 3 b"
            yield cut._replace(sure=cut.sure and rivals_agree)


def _roles(
    grouping: _Grouping, tokens: Sequence[Token], side: Sequence[Colour]
) -> list[tuple[Part | None, Part | None, bool]]:
    """Each way to take the parts as a pawn that moves and its target, and whether that way is sure."""
    if not grouping.parts:
        return [(None, None, True)]
    first = grouping.parts[0]
    if len(grouping.parts) == 1:
        if first.theirs:
            return [(None, first, True)]
        if first.has_movement:
            return [(first, None, True)]
        if any(word in tokens for word in (Word.BUMP, Word.WITH, Word.TO)):  # "bump b" or "swap with b"
            return [(first, None, False), (None, first, False)]
        is_partner = first.colour in side[1:]  # whose pawn a Sorry! may bring out, or bump
        may_be_target = is_partner or (first.colour is None and Card.SORRY in tokens)  # "sorry b"
        return [(first, None, True), (None, first, False)] if may_be_target else [(first, None, True)]
    second = grouping.parts[1]
    points_at_second = Word.WITH not in grouping.gap and (Word.BUMP in grouping.gap or Word.TO in grouping.gap)
    if second.theirs:
        return [(first, second, True)]
    if first.theirs or (second.has_movement and not first.has_movement):
        return [(second, first, not points_at_second)]
    if first.has_movement or points_at_second:
        return [(first, second, True)]
    # Languages differ on who bumps whom in "bump b with c". And "a with my b" may be two pawns of one's own.
    is_attack = Word.BUMP in tokens or (Card.SORRY in tokens and Word.WITH in tokens)
    if is_attack or (first.colour is None and second.colour is side[0]):
        return [(first, second, False), (second, first, False)]
    return [(first, second, True)]


def _with_roles(
    base: ParsedMove, grouping: _Grouping, tokens: Sequence[Token], side: Sequence[Colour]
) -> Iterator[ParsedMove]:
    """The readings of a grouping as one kind of play. Only a swap, a Sorry! or a bump has a target."""
    sure = base.sure and grouping.sure
    names_a_victim = base.bumps and (base.kind is Kind.MOVE or any(part.theirs for part in grouping.parts))
    if base.kind is not Kind.SWAP and not names_a_victim:
        yield base._replace(movers=grouping.parts, sure=sure)
        return
    for mover, target, sure_of_roles in _roles(grouping, tokens, side):
        yield base._replace(movers=() if mover is None else (mover,), target=target, sure=sure and sure_of_roles)


def _as_card(token: Token) -> Card | None:
    return CARD_BY_TEXT.get(str(token.squares)) if isinstance(token, Count) else None


def _card_readings(base: ParsedMove, tokens: list[Token], index: int, side: Sequence[Colour]) -> Iterator[ParsedMove]:
    """The readings in which the number at `index` is the card."""
    before = [token for token in tokens[:index] if token is not Word.SPACE]
    after = [token for token in tokens[index + 1 :] if token is not Word.SPACE]
    comes_first = not any(map(_is_about_a_pawn, before))
    called_a_card = Word.CARD in before[-1:] + after[:1]
    others = tokens[:index] + tokens[index + 1 :]
    card = _as_card(tokens[index])
    if not called_a_card and base.kind in CARDS_OF_KIND and card not in CARDS_OF_KIND[base.kind]:
        return
    for grouping in _groupings(others, side):
        counted = [part.squares is not None for part in grouping.parts]
        if len(counted) == 2 and base.kind not in CARDS_OF_KIND and not base.bumps:
            continue  # a plain move or a pass has no second pawn, so in "3 4 a b" the 3 is no card
        if called_a_card or (all(counted) and (comes_first or base.kind is Kind.MOVE or len(counted) == 2)):
            sure = True
        elif comes_first:
            sure = base.kind is not Kind.SPLIT or counted[0]  # in "7a 3b" the 7 looks like A's count
        elif base.kind is Kind.SWAP and card is Card.ELEVEN:
            sure = len(counted) == 2  # "b 11" may be a plain move
        else:
            continue  # "b back 10" is a wrong count, and no way to say "back 1"
        yield from _with_roles(base._replace(card=card, sure=base.sure and sure), grouping, others, side)


def _readings(kind: Kind, tokens: list[Token], side: Sequence[Colour], sure: bool) -> Iterator[ParsedMove]:
    """The readings of the tokens as one kind of play, with each number as a count and then as the card."""
    verbs = {_KIND_OF_VERB[word] for word in _KIND_OF_VERB if word in tokens}
    if verbs - {kind} or sum(isinstance(token, Count) for token in tokens) > _MAX_NUMBERS:
        return
    first = next(filter(_is_about_a_pawn, tokens), Word.FILLER)
    base = ParsedMove(
        kind,
        card=next((token for token in tokens if isinstance(token, Card)), None),
        bumps=Word.BUMP in tokens,
        has_verb=bool(verbs),
        number_first=_as_card(first) is not None,
        sure=sure,
    )
    for grouping in _groupings(tokens, side):
        yield from _with_roles(base, grouping, tokens, side)
    for index, token in enumerate(tokens):
        if base.card is None and _as_card(token):
            yield from _card_readings(base, tokens, index, side)


def _flaw(tokens: Sequence[Token]) -> Flaw:
    """Why tokens have no reading."""
    if sum(word in tokens for word in _KIND_OF_VERB) > 1:
        return Flaw.TWO_KINDS
    if Word.FORWARD in tokens and Word.BACK in tokens:
        return Flaw.BOTH_WAYS
    letters = sum(isinstance(token, Letter) for token in tokens)
    if letters <= 2 and sum(isinstance(token, Count) or token is Word.REST for token in tokens) > 1:
        return Flaw.LOOSE_COUNTS
    return Flaw.TOO_MANY_PAWNS


def _checked_wordings(text: str, vocabulary: Vocabulary, own: Colour, one_pawn: bool) -> list[Wording]:
    """The text's wordings, with "my" as the player's colour. Raises `UnreadableMove` if they cannot be a move."""
    wordings = [
        wording._replace(tokens=[own if token is Word.MINE else token for token in wording.tokens])
        for wording in tokenize(text, vocabulary, one_pawn=one_pawn)
    ]
    if text.strip() and all(token in _LINKS for wording in wordings for token in wording.tokens):
        raise UnreadableMove(Flaw.NOTHING_NAMED)
    for wording in wordings:
        words = [token for token in wording.tokens if token is not Word.SPACE]
        if any(one is Word.TO and isinstance(other, Count) for one, other in pairwise(words)):
            raise UnreadableMove(Flaw.NAMES_A_SQUARE)
        if words[-1:] == [Word.TO] and any(isinstance(token, Count) for token in words[-2:]):  # as Japanese has it
            raise UnreadableMove(Flaw.NAMES_A_SQUARE)
    return wordings


def _readings_of_signs(kind: Kind, tokens: list[Token], side: Sequence[Colour]) -> Iterator[ParsedMove]:
    """The readings of the tokens as one kind of play, with and without the signs that may mean nothing."""
    meant: list[Token] = [token.meaning if isinstance(token, Maybe) else token for token in tokens]
    unmeant: list[Token] = [token for token in tokens if not isinstance(token, Maybe)]
    sure = len(unmeant) == len(tokens)
    yield from _readings(kind, meant, side, sure)
    if not sure:
        yield from _readings(kind, unmeant, side, sure)


def parse_move(text: str, vocabulary: Vocabulary, side: Sequence[Colour]) -> list[ParsedMove]:
    """Every reading of a typed move, as each kind of play. Raises `UnreadableMove` if there is none.

    `side` is the colours that the player moves, beginning with the one that "my" means.
    """
    as_one_pawn = _checked_wordings(text, vocabulary, side[0], one_pawn=True)
    try:
        as_two_pawns = _checked_wordings(text, vocabulary, side[0], one_pawn=False)
    except UnreadableMove:  # such as a lone "+"
        as_two_pawns = as_one_pawn
    readings = list[ParsedMove]()
    for kind in (Kind.MOVE, Kind.SPLIT, Kind.SWAP, Kind.PASS):
        for tokens, as_words in as_one_pawn if kind is Kind.MOVE else as_two_pawns:
            readings += [parsed._replace(as_words=as_words) for parsed in _readings_of_signs(kind, tokens, side)]
    if not readings:
        raise UnreadableMove(_flaw(as_two_pawns[0].tokens))
    return list(dict.fromkeys(readings))
