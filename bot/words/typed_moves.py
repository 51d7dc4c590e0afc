"""From what a player types or picks to the play that they mean, and back to suggestions."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from bot.table.refusals import Refusal, Why
from bot.table.state import Table
from bot.table.turns import coded
from bot.words import advice, names, plays
from bot.words.language import ENGLISH, Language, language, languages
from engine.board import COLOUR_OF, Pawn
from engine.cards import Card
from engine.game import wins
from engine.move_matcher import default_colour, intended_plays, matching_plays, names_pawn
from engine.move_parser import ParsedMove, UnreadableMove, normalize, parse_move
from engine.moves import Kind, Move, counts, distinct
from engine.notation import move_code
from engine.obstacles import why_not
from render.board import MAX_RINGS

MAX_LISTED = 25  # in a menu or an autocomplete
MAX_LABEL = 100


class Reading(NamedTuple):
    """The plays that the words can mean. With an objection they mean none, and these are the likeliest."""

    moves: list[Move]
    objection: str | None = None


def best_first(table: Table, moves: Sequence[Move]) -> list[Move]:
    """A winning play always comes first."""
    return sorted(moves, key=lambda move: not wins(table.rules, move))


def involved(move: Move) -> list[Pawn]:
    return [step.pawn for step in move.steps] + ([] if move.target is None else [move.target])


def _stamp(table: Table) -> str:
    return f"#{table.id}:{table.step}:"


def _entry(_: Language, pawns: str, count: int) -> str:
    return f"{pawns} … {_.plural('{n} play', '{n} plays', count)}"


def _without_count(text: str) -> str:
    """Discord puts a narrowing entry's label in the box, "A … 18 plays", and sends that with whatever follows it."""
    counts = "|".join(re.sub(r"\d", r"\\d+", _entry(_, "", n)[3:]) for _ in languages().values() for n in (1, 2))
    return re.sub(rf"(…|\.\.\.) ?({counts})( |$)", "", text) if len(text) <= 2 * MAX_LABEL else text


def _wishes(_: Language, kinds: Sequence[Kind], text: str, table: Table) -> list[ParsedMove]:
    vocabulary = names.vocabulary(_, language(table.options.language))
    return parse_move(_without_count(text), vocabulary, table.started.turn, one_pawn=Kind.MOVE in kinds)


def _candidates(_: Language, kinds: Sequence[Kind], text: str, table: Table, offered: Sequence[Move]) -> list[Move]:
    return distinct(
        [play for wish in _wishes(_, kinds, text, table) for play in matching_plays(table.rules, offered, wish)]
    )


def _labelled(_: Language, table: Table, offered: Sequence[Move], text: str) -> list[Move]:
    """Discord sends an entry's label, not its value, when the command is pasted or recalled."""
    languages = {_, language(table.options.language), ENGLISH}
    return [
        p
        for p in offered
        if any(normalize(plays.label(x, table.rules, p)[:MAX_LABEL]) == normalize(text) for x in languages)
    ]


def _card_meant(table: Table, kind: Kind, wish: ParsedMove) -> Card | None:
    game = table.started
    if wish.card or game.face_up:
        return wish.card or game.face_up
    if kind is Kind.MOVE:
        squares = wish.parts[0].squares if wish.parts else None
        return next((card for card in game.hand if squares in [abs(n) for n in counts(game.rules, card)]), None)
    special = (Card.SEVEN,) if kind is Kind.SPLIT else (Card.ELEVEN, Card.SORRY)
    return next((card for card in special if card in game.hand), None)


def _objection(_: Language, table: Table, kind: Kind, wishes: Sequence[ParsedMove], legal: Sequence[Move]) -> str:
    """Of the ways to take the words, it answers the one that comes nearest to sense."""
    rules, game = table.rules, table.started
    from_a_hand = rules.points and kind is not Kind.SPLIT  # where a first number is most likely a card
    wish = min(
        wishes,
        key=lambda w: (w.card not in (None, *game.hand) and not from_a_hand, len(w.parts) > 1 and kind is Kind.MOVE),
    )
    card = _card_meant(table, kind, wish)
    if card is not None and card not in game.hand:
        held = _("You hold no {card}.", card=names.card(card))
        return names.one_stop(held if rules.points else _("Your card is {card}.", card=names.card(game.hand[0])))
    if kind is Kind.PASS:
        if all(play.steps for play in legal):
            return _("You cannot pass: a player who can move must.")
        return _("Name just the card to discard.") if rules.points else _("A pass moves no pawn, so it takes no words.")
    if kind is Kind.SPLIT and card is not Card.SEVEN:
        return _("Only a 7 can be split.")
    if kind is Kind.SWAP and card not in (Card.ELEVEN, Card.SORRY):
        return _("Only an 11 or a Sorry! can take another pawn’s place.")
    if kind is Kind.MOVE and sum(part.letter is not None for part in wish.parts) == 2 and not wish.verbs:
        return _("That names two pawns, and `/move` moves one.")
    if card is not None and (found := why_not(rules, legal[0], card, kind, wish)):
        return advice.obstacle(_, rules, legal[0], card, found)
    return _("No play of that command fits all those words.")


def _likeliest(table: Table, kinds: Sequence[Kind], wishes: Sequence[ParsedMove]) -> list[Move]:
    """What the words mean under another command, then plays of the pawns that they name."""
    rules, legal = table.rules, table.started.plays()
    parts = {part for wish in wishes for part in wish.parts if part.letter is not None or part.colour is not None}

    def distance(play: Move) -> tuple[int, bool]:
        named = sum(names_pawn(part, pawn, default_colour(rules, play)) for part in parts for pawn in involved(play))
        counted = sum(
            part.squares == abs(s.squares) and part.letter == s.pawn % 4 for part in parts for s in play.steps
        )
        return -named - counted, play.kind not in kinds

    worded = intended_plays(rules, legal, wishes) if any(wish.parts for wish in wishes) else []
    return best_first(table, distinct([*worded, *sorted(legal, key=distance)]))[:MAX_RINGS]


def _numbered(kinds: Sequence[Kind], text: str, table: Table) -> list[Move]:
    """A bare number's button on the board, and then every play of which it could be the card or a count."""
    buttons = best_first(table, table.started.moves()) if re.fullmatch(r"\s*#?[1-9][.)]?\s*", text) else []
    number = int(re.sub(r"\D", "", text)) if buttons else 0
    if table.rules.points or not 0 < number <= len(buttons) <= MAX_RINGS:
        return []
    if Kind.MOVE not in kinds and buttons[number - 1].kind not in kinds:
        return []
    others = [play for play in buttons if number in (play.card, *(abs(step.squares) for step in play.steps))]
    return [play for play in buttons if play is buttons[number - 1] or play in others]


def typed(_: Language, kinds: Sequence[Kind], text: str, table: Table) -> Reading:
    legal, text = table.started.plays(), text.strip()
    offered = [play for play in legal if play.kind in kinds]
    if text.startswith("#") and text.count(":") == 2:
        if not text.startswith(_stamp(table)):
            raise Refusal(Why.OLD_BUTTON, table)
        return Reading([coded(table, text.removeprefix(_stamp(table)))])
    try:
        wishes = _wishes(_, kinds, text, table)
    except UnreadableMove:
        wishes = []
    found = _numbered(kinds, text, table) or intended_plays(table.rules, offered, wishes)
    if len(found) != 1 and len(text) <= MAX_LABEL:
        found = _labelled(_, table, offered, text)[:1] or found
    if found:
        return Reading(best_first(table, found))
    objection = _objection(_, table, kinds[0], wishes, legal) if wishes else _("That does not read as a move.")
    instead = advice.what_to_do(_, table.rules, legal, offered[0].kind if offered else None, how=not wishes)
    return Reading(_likeliest(table, kinds, wishes), f"{objection} {instead}")


def suggestions(_: Language, kinds: Sequence[Kind], text: str, table: Table) -> list[tuple[str, str]]:
    """Autocomplete's labels and values. A list that is too long is narrowed, a pawn at a time."""
    rules, offered = table.rules, [play for play in table.started.plays() if play.kind in kinds]
    try:
        found = _candidates(_, kinds, text, table, offered)
    except UnreadableMove:  # such as half a word
        found = [play for play in distinct(offered) if normalize(text) in normalize(plays.label(_, rules, play))]
        found, text = found[:MAX_LISTED], ""
    found = best_first(table, _numbered(kinds, text, table) or found)

    def entry(play: Move) -> tuple[str, str]:
        return plays.label(_, rules, play)[:MAX_LABEL], _stamp(table) + move_code(play)

    if len(found) <= MAX_LISTED:
        return [entry(play) for play in found]
    entries, side = [entry(play) for play in found[:1] if wins(rules, play)], rules.side(table.started.turn)
    named = bool(_wishes(_, kinds, text, table)[0].parts)
    for pawn in sorted({pawn for play in found for pawn in involved(play) if named or COLOUR_OF[pawn] in side}):
        longer = f"{_without_count(text).strip()} {plays.pawn_name(_, rules, found[0], pawn)}".strip()
        try:
            count = len(_candidates(_, kinds, longer, table, offered))
        except UnreadableMove:
            continue
        if count:
            entries.append((_entry(_, longer, count)[:MAX_LABEL], longer))
    return entries or [entry(play) for play in found[:MAX_LISTED]]
