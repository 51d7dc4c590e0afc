"""What a game that has ended does to its players' records and ratings."""

from collections import defaultdict
from dataclasses import replace

from openskill.models import PlackettLuce

from bot.store import players
from bot.store.database import Sql
from bot.table.state import Seat, Status, Table
from engine.scoring import standings

MODEL = PlackettLuce()
LAST = 9


def shown_rating(mu: float, sigma: float) -> int:
    """A cautious estimate of skill, on a scale where a newcomer has 1000."""
    return round(1000 + 40 * (mu - 3 * sigma))


def placings(table: Table) -> dict[tuple[int, int], list[Seat]]:
    """The entrants, grouped by place and side. Whoever left or forfeited comes last, on their own."""
    game, groups = table.started, defaultdict(list)
    places = standings(game.rules, game.board)
    for colour in game.colours:
        seat = table.seat(colour)
        if seat.entrant is None:
            continue
        if seat.user != seat.entrant or colour in table.forfeits:
            groups[LAST, int(colour)].append(seat)
        else:
            place = places[colour] if table.status is Status.FINISHED else 1
            groups[place, int(min(game.rules.side(colour)))].append(seat)
    return dict(groups)


async def _rate(sql: Sql, table: Table, groups: dict[tuple[int, int], list[Seat]]) -> Table:
    rows = [[await players.get(sql, table.guild, seat.entrant or 0) for seat in seats] for seats in groups.values()]
    before = [[MODEL.rating(row.mu, row.sigma) for row in side] for side in rows]
    # A computer partner stands in as a newcomer, so that a team of one is not taken for half as strong.
    size = max(map(len, before))
    padded = [[*side, *(MODEL.rating() for _ in range(size - len(side)))] for side in before]
    shown = [[shown_rating(old.mu, old.sigma) for old in side] for side in before]
    after = MODEL.rate(padded, ranks=[float(place) for place, _ in groups])
    for seats, olds, news in zip(groups.values(), shown, after, strict=True):
        for seat, old, new in zip(seats, olds, news, strict=False):
            if seat.entrant:
                rating = shown_rating(new.mu, new.sigma)
                await players.set_rating(sql, table.guild, seat.entrant, new.mu, new.sigma, rating)
                table = table.with_seat(seat, rating=(old, rating))
    return table


async def settle(sql: Sql, table: Table) -> Table:
    """Record a game's result, inside the transaction that ends it. Gives the table with its new ratings."""
    if table.game is None or not table.guild:
        return table
    groups, finished = placings(table), table.status is Status.FINISHED
    rated = table.rated and len(groups) > 1 and (finished or len({place for place, _ in groups}) > 1)
    if finished or rated:
        won = {s.entrant: finished and place == 1 for (place, _), seats in groups.items() for s in seats if s.entrant}
        for person in sorted(won):  # one order for all, so that two games ending at once cannot deadlock
            await players.add_game(sql, table.guild, person, won[person])
    await players.add_bumps(sql, table.guild, table.bumps)
    table = replace(table, bumps=())
    return await _rate(sql, table, groups) if rated else table
