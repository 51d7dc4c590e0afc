"""`seating.forget` clears every field of a table that can hold a person, including any that is added later."""

from dataclasses import replace

import pytest

from bot.table import seating
from bot.table.marks import person_paths, values_at
from bot.table.state import Notice, NoticeKind, PingReason, Summons, Table
from tests.support.sitting import ANN, BOB, EVE, Sitting


def planted(value, path, person):
    """Return the value with a person's id at the end of the path."""
    if not path:
        return person
    step, *rest = path
    if isinstance(step, str):
        return replace(value, **{step: planted(getattr(value, step), rest, person)})
    if step is ... and not rest:
        return (*value, person)
    place = 0 if step is ... else step
    return (*value[:place], planted(value[place], rest, person), *value[place + 1 :])


@pytest.mark.parametrize("path", person_paths(Table), ids=str)
def test_an_ended_game_keeps_no_trace_of_someone_who_is_forgotten(path):
    game = Sitting.begun(BOB).enter()
    game.do(BOB, seating.resign)
    full = replace(
        game.table,
        history=replace(game.table.history, bumps=((ANN, BOB, 1),)),
        held_seats=game.table.seats,
        names=((ANN, "ann"),),
        notice=Notice(NoticeKind.LEFT, BOB, 1),
        summons=Summons(PingReason.ENDED, (ANN,)),
    )
    table = planted(full, path, EVE)
    assert EVE in values_at(table, path)
    assert EVE not in values_at(seating.forget(table, game.actor(EVE)), path)
