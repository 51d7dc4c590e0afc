"""A seat's copy of its person's preferences: automatic drawing, and the tips that they have been shown."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from bot.table.state import By, Played, Preferences, Seat, Status, Table, Tip
from engine.board import Colour
from engine.cards import Card

FOR_CARD = {Card.FOUR: Tip.FOUR, Card.SEVEN: Tip.SEVEN, Card.ELEVEN: Tip.ELEVEN, Card.SORRY: Tip.SORRY}


def of(table: Table) -> dict[int, Preferences]:
    """Return the preferences of each seated person."""
    return {seat.user: seat.preferences for seat in table.seats if seat.user}


def with_known(table: Table, known: Mapping[int, Preferences]) -> Table:
    """Return the table with these people's preferences copied to their seats."""
    seats = tuple(replace(seat, preferences=known.get(seat.user or 0, seat.preferences)) for seat in table.seats)
    return replace(table, seats=seats)


def _relevant_tips(played: Played) -> Iterator[tuple[Tip, Colour]]:
    """Yield each tip that these turns or the face-up card call for, with the colour that it is for.

    Only what everyone can see counts, so a card in a hand gets its tip once it is played.
    """
    for move in (turn.move for turn in played.turns if turn.by in (By.PLAYER, By.FORCED)):
        if move.card in FOR_CARD:
            yield FOR_CARD[move.card], move.colour
        if any(step.end != step.landing for step in move.steps):
            yield Tip.SLIDE, move.colour
    game = played.table.started
    if game.face_up in FOR_CARD and played.table.mover.present:
        yield FOR_CARD[game.face_up], game.turn


def _having_seen(seat: Seat, tip: Tip) -> Seat:
    """Note a tip for everyone who is playing. They all see it, and four people would otherwise get it four times."""
    preferences = replace(seat.preferences, tips=seat.preferences.tips | tip.value)
    return replace(seat, preferences=preferences) if seat.present else seat


def with_tips(played: Played) -> Played:
    """Put on the board any tips that are new to their players, and take off those that have been up for a round."""
    table = played.table
    turn = played.table.history.turns
    if table.status is not Status.PLAYING:
        return played
    turns_shown = len(table.seats) + 1
    tips = [(value, colour, since) for value, colour, since in table.history.tips if turn < since + turns_shown]
    for tip, colour in _relevant_tips(played):
        seat = table.seat(colour)
        if seat.user and not seat.preferences.tips & tip:
            table = replace(table, seats=tuple(_having_seen(each, tip) for each in table.seats))
            tips.append((tip.value, colour, turn))
    if tuple(tips) == table.history.tips:
        return played
    return played._replace(table=replace(table, history=replace(table.history, tips=tuple(tips))))
