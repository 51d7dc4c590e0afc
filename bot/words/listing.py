"""Games in a list: one's own, with whom and how each stands, and other people's."""

from bot.table import clock, waiting
from bot.table.state import MAX_SEATS, Need, Status, Table
from bot.words import names, people
from bot.words.language import Language


def _lead(_: Language, table: Table, reader: int) -> str:
    """Say who is nearest to Home."""
    seats = [table.seat(colour) for colour in waiting.leaders(table)]
    if not seats:
        return _("nobody leads")
    if reader in (seat.user for seat in seats):
        return _("you lead") if len(seats) == 1 else _("your team leads")
    if len(seats) > 1:
        return _("the other team leads")
    return _("{person} leads", person=people.at(_, table, seats[0].user) if seats[0].user else names.the_computer(_))


def _state(_: Language, table: Table, reader: int) -> str:
    """Say what one of a person's own games is waiting for."""
    seat = table.seat_of(reader)
    if reader in table.invited:
        return _("**a challenge to you**")
    if table.need is Need.START:
        return _("waiting to be accepted") if table.invited else _("in the lobby")
    if seat and seat.away:
        return _("**you are away**: press I’m back there")
    if table.awaited == reader:
        play_by = clock.play_by(table)
        return _("**your turn**") + ("" if play_by is None else f" ⏳ {names.relative_time(play_by)}")
    if table.need is Need.RESUME:
        return _("paused")
    return _("waiting for {colour}", colour=names.marked(_, table.started.turn))


def own_game(_: Language, table: Table, reader: int) -> str:
    """Describe one of a person's own games: what it waits for, whom it is against, and who leads."""
    opponents = names.seated_opponents(_, table, reader)
    against = _("against {opponents}", opponents=opponents) if opponents else None
    lead = _lead(_, table, reader) if table.game else None
    return " · ".join(filter(None, [_state(_, table, reader), against, lead]))


def other_game(_: Language, table: Table) -> str:
    """Describe someone else's game: who plays it and how far it is, or a lobby's rules and free seats."""
    if table.status is Status.PLAYING:
        slot = table.tournament_slot
        stage = names.tournament_stage(_, slot) if slot else names.ways(_, table.rules)
        return " · ".join([names.everyone_seated(_, table), stage, _("card {n}", n=table.history.turns + 1)])
    free = _.plural("{n} seat is free.", "{n} seats are free.", MAX_SEATS - len(table.users))
    return f"{names.ways(_, table.rules)} · {free}"
