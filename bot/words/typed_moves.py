"""Turn what a player types or picks into the play that they mean, and suggest plays while they type."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from bot.table.refusals import Refusal, Why
from bot.table.state import Table
from bot.table.turns import coded
from bot.words import advice, plays
from bot.words.language import ENGLISH, Language, language
from bot.words.vocabulary import vocabulary_of
from engine.board import COLOUR_OF, Pawn
from engine.game import wins
from engine.move_matcher import (
    Intent,
    command_kind,
    intended_plays,
    matching_plays,
    names_mover,
    names_target,
    own_colours,
)
from engine.move_parser import ParsedMove, parse_move
from engine.move_tokens import UnreadableMove, normalize
from engine.moves import Kind, Move, distinct
from engine.notation import move_code
from engine.obstacles import why_not
from engine.offers import NUMBERED_WITH_SPLITS, numbered_plays, offer, winning_first

MAX_LISTED = 25  # entries in a menu or an autocomplete
MAX_LABEL = 100  # characters in one entry
MOST_PLAYS = 200  # a bound on those of one pawn
MOST_OFFERED = 5  # plays under a refusal


class Reading(NamedTuple):
    """The plays that a text can mean. With an `objection` none is played, and these are offered under it."""

    moves: list[Move]
    objection: str | None = None


def _pawns_of(move: Move) -> list[Pawn]:
    """The pawns that a play moves, and then its target."""
    return [step.pawn for step in move.steps] + ([] if move.target is None else [move.target])


def _stamp(table: Table) -> str:
    """The start of a suggestion's value, which ties it to this moment of this game."""
    return f"#{table.id}:{table.step}:"


def _label(_: Language, table: Table, play: Move) -> str:
    return plays.label(_, table.rules, play)[:MAX_LABEL]


def _narrowing_label(_: Language, pawns: str, count: int) -> str:
    """The label of a suggestion that stands for several plays of the same pawns."""
    return _.plural("{pawns} … {n} play", "{pawns} … {n} plays", count, pawns=pawns)


@cache
def _narrowing_patterns(_: Language) -> list[re.Pattern[str]]:
    """A pattern for each plural form of a narrowing label, with the pawns as its group."""
    labels = {_narrowing_label(spoken, "PAWNS", count) for spoken in (_, ENGLISH) for count in range(1, MOST_PLAYS)}
    escaped = {re.escape(unicodedata.normalize("NFKC", label)) for label in labels}
    patterns = {re.sub(r"\d+", r"\\d+", label).replace("PAWNS", "(.*?)") for label in escaped}
    return [re.compile(rf"^{pattern}(?![a-z])") for pattern in sorted(patterns, key=len, reverse=True)]


def _without_narrowing(_: Language, text: str) -> str:
    """The text with "A … 18 plays" as "A". Discord leaves a picked label in the box, before what is typed next."""
    if len(text) > 2 * MAX_LABEL:
        return text
    text = unicodedata.normalize("NFKC", text)
    for pattern in _narrowing_patterns(_):
        text = pattern.sub(r"\1", text)
    return text


def _readings(_: Language, text: str, table: Table) -> list[ParsedMove]:
    """Parse a text in English, the game's language and the reader's. Raises `UnreadableMove`."""
    vocabulary = vocabulary_of(_, language(table.options.language))
    return parse_move(_without_narrowing(_, text), vocabulary, own_colours(table.started))


def _by_label(_: Language, table: Table, offered: Sequence[Move], text: str) -> list[Move]:
    """The plays that have this label. Discord sends a label, not its value, when a command is pasted or recalled."""
    wanted = normalize(text)
    found = [
        play
        for spoken in dict.fromkeys([_, language(table.options.language), ENGLISH])
        for play in offered
        if wanted.startswith(normalize(plays.with_card(spoken, table.rules, play)))  # quicker than the whole label
        and wanted == normalize(_label(spoken, table, play)).strip()
    ]
    return distinct(found)


def _by_number(kinds: Sequence[Kind], text: str, table: Table) -> list[Move]:
    """The play whose button on the board bears a bare number, and every play of which it could be the card or count."""
    found = re.fullmatch(r"\s*#?([1-9]\d?)[.)]?\s*", text)
    if found is None or table.rules.points:
        return []
    number = int(found[1])
    buttons = numbered_plays(table.rules, table.started.moves())
    if number > len(buttons):
        return []
    numbered = buttons[number - 1]
    legal = winning_first(table.rules, table.started.moves())
    is_on_the_board = numbered in offer(table.rules, legal).plays
    if numbered.kind not in kinds and not (Kind.MOVE in kinds and is_on_the_board):
        return []

    def could_mean(play: Move) -> bool:
        is_at_hand = play.kind in kinds or len(legal) <= NUMBERED_WITH_SPLITS
        return is_at_hand and (str(number) == play.card.text or number in (abs(step.squares) for step in play.steps))

    return [play for play in legal if play == numbered or could_mean(play)]


def _likeliest(table: Table, kinds: Sequence[Kind], readings: Sequence[ParsedMove], legal: list[Move]) -> list[Move]:
    """The plays to offer under a refusal: what the words mean under another command, then the pawns that they name."""
    side = own_colours(table.started)
    movers = {part for parsed in readings for part in parsed.movers if part.is_named}
    targets = {parsed.target for parsed in readings if parsed.target is not None}

    def distance(play: Move) -> tuple[int, bool]:
        score = 0
        for step in play.steps:
            named = [part for part in movers if names_mover(part, step.pawn, side)]
            score += bool(named) + any(part.squares == abs(step.squares) for part in named)
        score += any(play.target is not None and names_target(part, play.target, side) for part in targets)
        return -score, play.kind not in kinds

    worded = [play for parsed in readings if parsed.parts for play in matching_plays(parsed, legal, side)]
    return winning_first(table.rules, distinct([*sorted(worded, key=distance), *sorted(legal, key=distance)]))[
        :MOST_OFFERED
    ]


def typed(_: Language, kinds: Sequence[Kind], text: str, table: Table) -> Reading:
    """Read what was typed or picked under the command for these `kinds`. One play with no objection is to be made."""
    game = table.started
    text = text.strip()
    if text.startswith("#") and text.count(":") == 2:
        if not text.startswith(_stamp(table)):
            raise Refusal(Why.OLD_BUTTON, table)
        return Reading([coded(table, text.removeprefix(_stamp(table)))])
    if numbered := _by_number(kinds, text, table):
        return Reading(numbered)

    legal = game.plays()
    command = command_kind(kinds[0])
    reason = None
    try:
        readings = _readings(_, text, table)
    except UnreadableMove as error:
        readings = []
        reason = advice.unreadable(_, error)
    intent = intended_plays(game, legal, command, readings)
    if not intent.clear and len(text) <= MAX_LABEL:
        carried = [play for play in legal if bool(play.steps) == (command is not Kind.PASS)]
        if labelled := _by_label(_, table, carried, text):
            intent = Intent(labelled, len(labelled) == 1)
    if len(intent.plays) == 1 and not intent.clear:
        return Reading(intent.plays, _("Those words can be taken in more than one way. Is this the play you mean?"))
    if intent.plays:
        return Reading(winning_first(table.rules, intent.plays))

    if reason is None:
        obstacle, card = why_not(game, command, readings)
        reason = advice.obstacle(_, table.rules, legal[0], card, obstacle)
    tried = next((play.kind for play in legal if play.kind in kinds), None)
    instead = advice.what_to_do(_, table.rules, legal, tried, how=not readings)
    return Reading(_likeliest(table, kinds, readings, legal), f"{reason} {instead}")


def _fitting(table: Table, readings: Sequence[ParsedMove], offered: Sequence[Move]) -> list[Move]:
    """One of the offered plays for each outcome that any reading fits."""
    side = own_colours(table.started)
    return distinct([play for parsed in readings for play in matching_plays(parsed, offered, side)])


def _narrowing_entries(
    _: Language, text: str, table: Table, offered: Sequence[Move], found: Sequence[Move]
) -> list[tuple[str, str]]:
    """A suggestion for each pawn that could be typed next, with the number of plays that it would leave."""
    side = own_colours(table.started)
    has_a_pawn = any(parsed.parts for parsed in _readings(_, text, table))
    entries = []
    for pawn in sorted({pawn for play in found for pawn in _pawns_of(play) if has_a_pawn or COLOUR_OF[pawn] in side}):
        longer = f"{_without_narrowing(_, text).strip()} {plays.pawn_name(_, table.rules, found[0], pawn)}".strip()
        try:
            count = len(_fitting(table, _readings(_, longer, table), offered))
        except UnreadableMove:
            continue
        if count:
            entries.append((_narrowing_label(_, longer, count)[:MAX_LABEL], longer))
    return entries


def suggestions(_: Language, kinds: Sequence[Kind], text: str, table: Table) -> list[tuple[str, str]]:
    """The labels and values that autocomplete shows. A list that is too long is narrowed, a pawn at a time."""
    offered = [play for play in table.started.plays() if play.kind in kinds]
    try:
        found = _fitting(table, _readings(_, text, table), offered)
    except UnreadableMove:  # such as half a word
        found = [play for play in distinct(offered) if normalize(text) in normalize(_label(_, table, play))]
        found = found[:MAX_LISTED]
    found = winning_first(table.rules, _by_number(kinds, text, table) or found)

    def entry(play: Move) -> tuple[str, str]:
        return _label(_, table, play), _stamp(table) + move_code(play)

    if len(found) > MAX_LISTED and (narrowing := _narrowing_entries(_, text, table, offered, found)):
        return [entry(play) for play in found[:1] if wins(table.rules, play)] + narrowing
    return [entry(play) for play in found[:MAX_LISTED]]
