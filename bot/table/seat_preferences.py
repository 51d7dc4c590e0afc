"""What goes with a person from game to game: drawing unasked, and the tips that they have had."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.table.state import By, Played, Preferences, Status, Table, Tip
from engine.board import Colour
from engine.cards import Card

FOR_CARD = {Card.FOUR: Tip.FOUR, Card.SEVEN: Tip.SEVEN, Card.ELEVEN: Tip.ELEVEN, Card.SORRY: Tip.SORRY}


def of(table: Table) -> dict[int, Preferences]:
    return {seat.user: seat.preferences for seat in table.seats if seat.user}


def with_known(table: Table, known: Mapping[int, Preferences]) -> Table:
    return replace(
        table, seats=tuple(replace(s, preferences=known.get(s.user or 0, s.preferences)) for s in table.seats)
    )


def _occasions(played: Played) -> Iterator[tuple[Tip | None, Colour]]:
    """Only what everyone can see: a card in a hand gets its tip once it is played."""
    for move in (turn.move for turn in played.turns if turn.by in (By.PLAYER, By.FORCED)):
        yield FOR_CARD.get(move.card), move.colour
        yield Tip.SLIDE if any(step.end != step.landing for step in move.steps) else None, move.colour
    if (card := played.table.started.face_up) and played.table.mover.present:
        yield FOR_CARD.get(card), played.table.started.turn


def with_tips(played: Played) -> Played:
    """A tip stays on the board for a round."""
    table, turn = played.table, played.table.history.turns
    if table.status is not Status.PLAYING:
        return played
    tips = [tip for tip in table.history.tips if turn < tip[2] + len(table.seats) + 1]
    for tip, colour in _occasions(played):
        seat = table.seat(colour)
        if tip and seat.user and not seat.preferences.tips & tip:
            table = table.with_seat(
                replace(seat, preferences=replace(seat.preferences, tips=seat.preferences.tips | tip.value))
            )
            tips.append((tip.value, colour, turn))
    if tuple(tips) == table.history.tips:
        return played
    return played._replace(table=replace(table, history=replace(table.history, tips=tuple(tips))))
