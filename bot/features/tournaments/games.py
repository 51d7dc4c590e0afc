"""A tournament's games: making one for a heat, and what it is told of its tournament."""

from collections.abc import Collection
from dataclasses import replace

from bot.features.tournaments.lifecycle import absent_at_the_end, note_game
from bot.features.tournaments.state import Tournament, round_time
from bot.table import lobby
from bot.table.clock import MINUTE
from bot.table.state import Actor, Clock, Pace, PingReason, Seat, Summons, Table, TournamentSlot
from bot.table.venue import Place, Venue


def table_for(
    tournament: Tournament, index: int, game: int, thread: int, now: float, barred: Collection[int] = ()
) -> Table:
    """Return an ordinary game for a heat, already begun.

    The computer sits for anyone forgotten or barred since the draw, unless that would leave the game with no person.
    """
    heat = tournament.heats[index]
    venue = Venue(Place.THREAD, thread, tournament.server)
    known = tuple(person for person in heat.people if person > 0)
    people = tuple(person for person in known if person not in barred) or known
    seats = tuple(Seat(person if person in people else None) for person in heat.people)
    options = replace(tournament.options, first=people[0])
    table = lobby.start(Table(game, venue, people[0], seats, options, Clock(now)), Actor(people[0], now))
    ends = now + round_time(options.rules, options.pace) if options.pace is Pace.SLOW else None
    slot = TournamentSlot(tournament.id, index, heat.round, heat.final, tournament.channel, ends)
    table = replace(table, tournament_slot=slot, summons=Summons(PingReason.SEATED, people))
    return table.with_names(dict(tournament.names))


def with_round_end(table: Table, tournament: Tournament, now: float) -> Table:
    """Return a league's open game with its copy of the round's deadline put right.

    Each correction makes a new board, and a round that is held up moves all the time, so a tenth's error is let be.
    """
    slot = table.tournament_slot
    if not (slot and table.open and table.options.pace is Pace.SLOW):
        return table
    copied = slot.ends or 0
    if abs(copied - tournament.deadline) <= max(MINUTE, (copied - now) / 10):
        return table
    return replace(table, tournament_slot=replace(slot, ends=tournament.deadline))


def with_sitters_out_called(table: Table, tournament: Tournament) -> Table:
    """Return a game that has just ended, with a summons for those who will sit out the next round because of it."""
    sitting_out = tuple(person for person in absent_at_the_end(table) if person in tournament.active)
    if not (sitting_out and tournament.open and tournament.round < tournament.rounds):
        return table
    told_the_result = table.summons.people if table.summons and table.summons.reason is PingReason.ENDED else ()
    return replace(table, summons=Summons(PingReason.ENDED, told_the_result, sitting_out))


def with_champion_named(table: Table, tournament: Tournament) -> Table:
    """Return a game that has just ended, with the champion's colour noted if it has decided the tournament."""
    champion = table.player(note_game(tournament, table, tournament.since).champion)
    if not (champion and table.tournament_slot and tournament.open and tournament.champion is None):
        return table
    return replace(table, tournament_slot=replace(table.tournament_slot, champion=champion.colour))
