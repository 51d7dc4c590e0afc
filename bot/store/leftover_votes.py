"""Finished games that schema 2 stored with votes still in them, until those are cleared.

A voter may have been forgotten since, and then nothing else leads to the id in their vote.
"""

from contextlib import suppress
from dataclasses import replace

from bot.store.codec import Unreadable
from bot.store.database import Database, Write
from bot.store.declared import DeclaredTable, Expiry
from bot.store.forms import StateForm
from bot.table.state import Votes


async def _clear_votes(database: Database, before: float) -> None:
    """Clear the votes of each listed game, and take it off the list. A damaged game is left as it is."""
    next_game = """SELECT id, version, state FROM games
                   WHERE id = (SELECT game FROM leftover_votes WHERE noted < ? LIMIT 1)"""
    rewrite = "UPDATE games SET state = ?, version = version + 1 WHERE id = ? AND version = ?"
    while rows := await database.fetch(next_game, before):
        game, version, text = rows[0]
        with suppress(Unreadable):
            state = StateForm.read(text)
            state["table"] = replace(state["table"], votes=Votes())
            if not await database.execute(rewrite, StateForm.write(state), game, version):
                continue  # it has just changed, so read it again
        await database.commit([Write("DELETE FROM leftover_votes WHERE game = ?", (game,))])


TABLES = (DeclaredTable("leftover_votes", "Games", parent="games", expiry=Expiry("noted", 0, delete=_clear_votes)),)
