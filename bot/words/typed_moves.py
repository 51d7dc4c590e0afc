"""From what a player types or picks to the play that they mean, and back to suggestions."""

import re
from collections.abc import Sequence

from bot.table.refusals import Refusal, Why
from bot.table.state import Table
from bot.table.turns import coded
from bot.words import advice, names, plays
from bot.words.language import ENGLISH, Language, language
from engine.board import COLOUR_OF, Pawn
from engine.cards import Card
from engine.game import wins
from engine.moves import Kind, Move, counts, distinct
from engine.notation import move_code
from engine.obstacles import why_not
from engine.typed import UnreadableMove, Wish, candidates, meant, plain, read_wish

MAX_LISTED = 25  # in a menu or an autocomplete
MAX_LABEL = 100


def best_first(table: Table, moves: Sequence[Move]) -> list[Move]:
    """A winning play always comes first."""
    return sorted(moves, key=lambda move: not wins(table.rules, move))


def involved(move: Move) -> list[Pawn]:
    return [step.pawn for step in move.steps] + ([] if move.target is None else [move.target])


def _stamp(table: Table) -> str:
    return f"#{table.id}:{table.step}:"


def _without_count(text: str) -> str:
    """Discord puts a narrowing entry's label in the box, "A … 18 plays", and sends that with whatever follows it."""
    return re.sub(r"(…|\.\.\.) ?\d+ [^\W\d]+( |$)", "", text) if len(text) <= 2 * MAX_LABEL else text


def _wish(_: Language, table: Table, text: str) -> Wish:
    return read_wish(_without_count(text), names.vocabulary(_, language(table.options.language)))


def _labelled(_: Language, table: Table, offered: Sequence[Move], text: str) -> list[Move]:
    """Discord sends an entry's label, not its value, when the command is pasted or recalled."""
    languages = {_, language(table.options.language), ENGLISH}
    return [
        p for p in offered if any(plain(plays.label(x, table.rules, p)[:MAX_LABEL]) == plain(text) for x in languages)
    ]


def _card_meant(table: Table, kind: Kind, wish: Wish) -> Card | None:
    game = table.started
    if wish.card or game.face_up:
        return wish.card or game.face_up
    if kind is Kind.MOVE:
        squares = wish.parts[0].squares if wish.parts else None
        return next((card for card in game.hand if squares in [abs(n) for n in counts(game.rules, card)]), None)
    special = (Card.SEVEN,) if kind is Kind.SPLIT else (Card.ELEVEN, Card.SORRY)
    return next((card for card in special if card in game.hand), None)


def _objection(_: Language, table: Table, kind: Kind, wish: Wish, legal: Sequence[Move]) -> str:
    rules, card = table.rules, _card_meant(table, kind, wish)
    if card is not None and card not in table.started.hand:
        return names.one_stop(_("You hold no {card}.", card=names.card(card)))
    if kind is Kind.PASS:
        return _("You cannot pass: a player who can move must.")
    if kind is Kind.SPLIT and card is not Card.SEVEN:
        return _("Only a 7 can be split.")
    if kind is Kind.SWAP and card not in (Card.ELEVEN, Card.SORRY):
        return _("Only an 11 or a Sorry! can take another pawn’s place.")
    if kind is Kind.MOVE and len(wish.parts) == 2:
        return _("That names two pawns, and `/move` moves one.")
    if card is not None and (found := why_not(rules, legal[0], card, kind, wish)):
        return advice.obstacle(_, rules, legal[0], card, found)
    return _("That play is not possible now.")


def typed(_: Language, kinds: Sequence[Kind], text: str, table: Table) -> list[Move] | str:
    """The plays of these kinds that the text can mean, or else why there is none."""
    legal, text = table.started.plays(), text.strip()
    offered = [play for play in legal if play.kind in kinds]
    if text.startswith("#") and text.count(":") == 2:
        if not text.startswith(_stamp(table)):
            raise Refusal(Why.OLD_BUTTON, table)
        return [coded(table, text.removeprefix(_stamp(table)))]
    try:
        wish = _wish(_, table, text)
    except UnreadableMove:
        if found := _labelled(_, table, offered, text):
            return found[:1]
        objection, how = _("That does not read as a move."), True
    else:
        if found := meant(table.rules, offered, wish):
            return best_first(table, found)
        objection, how = _objection(_, table, kinds[0], wish, legal), False
    tried = offered[0].kind if offered else None
    return f"{objection} {advice.what_to_do(_, table.rules, legal, tried, how=how)}"


def suggestions(_: Language, kinds: Sequence[Kind], text: str, table: Table) -> list[tuple[str, str]]:
    """Autocomplete's labels and values. A list that is too long is narrowed, a pawn at a time."""
    rules, offered = table.rules, [play for play in table.started.plays() if play.kind in kinds]
    try:
        found = candidates(rules, offered, _wish(_, table, text))
    except UnreadableMove:  # such as half a word
        found = [play for play in distinct(offered) if plain(text) in plain(plays.label(_, rules, play))]
        found, text = found[:MAX_LISTED], ""
    found = best_first(table, found)

    def entry(play: Move) -> tuple[str, str]:
        return plays.label(_, rules, play)[:MAX_LABEL], _stamp(table) + move_code(play)

    if len(found) <= MAX_LISTED:
        return [entry(play) for play in found]
    entries, side = [entry(play) for play in found[:1] if wins(rules, play)], rules.side(table.started.turn)
    named = bool(_wish(_, table, text).parts)
    for pawn in sorted({pawn for play in found for pawn in involved(play) if named or COLOUR_OF[pawn] in side}):
        longer = f"{_without_count(text).strip()} {plays.pawn_name(_, rules, found[0], pawn)}".strip()
        try:
            count = len(candidates(rules, offered, _wish(_, table, longer)))
        except UnreadableMove:
            continue
        if count:
            label = _.plural("{pawns} … {n} play", "{pawns} … {n} plays", count, pawns=longer)
            entries.append((label[:MAX_LABEL], longer))
    return entries or [entry(play) for play in found[:MAX_LISTED]]
