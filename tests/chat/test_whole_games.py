"""From lobby to winner, through real discord.py."""

import pytest
import simcord

from bot.app import build_bot
from bot.config import Config
from bot.store.opener import open_database
from bot.table.state import Status
from tests.support.club import Club, labels
from tests.support.crowd import scale
from tests.support.loopback.wire import controls, walk


async def test_a_game_by_slash_commands_alone(club):
    await club.slash(club.ann, "sorry new")
    await club.slash(club.bob, "sorry join")
    await club.slash(club.bob, "sorry start")
    table = await club.finish(club.type_turn)
    (record,) = await club.verified_records()
    assert record.winner is table.game.winner and len(record.moves) == table.history.turns
    assert len(club.public) == 1 and "wins!" in club.text and "Rematch" in labels(club.board)


WAYS = [(), ("classic", "teams", "points", "quick"), ("quick", "by_hand", "head_start")]
ON_BOTH = [(kind, ways) for kind in ("sqlite", "postgres") for ways in WAYS]


@pytest.mark.parametrize(("database_url", "ways"), scale(ON_BOTH[::2], ON_BOTH), indirect=["database_url"])
async def test_a_game_by_buttons_alone_with_a_restart(database_url, ways):
    async with Club(database_url) as club:
        await club.begin(club.bob, computers=2 if "teams" in ways else 0, ways=ways)
        for _ in range(6):
            if person := await club.mover():
                await club.tap(person)
            await club.wait(1)
        await club.restart(after=5)
        table = await club.finish()
        (record,) = await club.verified_records()
        assert table.status is Status.FINISHED and set(record.rules.variants) == set(ways) - {"classic"}
        assert len(club.public) == 1


async def test_one_person_plays_computers_in_simcord(tmp_path, monkeypatch):
    monkeypatch.setattr("bot.chat.delivery.presenter.RECAP_SECONDS", 60)
    now = [0.0]
    async with open_database(str(tmp_path / "sorry.db")) as database:
        bot = build_bot(database, lambda: now[0], Config(shard_count=1))
        async with simcord.run(bot, settle_timeout=60) as env:
            guild = env.create_guild()
            channel, ann = guild.create_text_channel("sorry"), guild.add_member(env.create_user("ann"))
            await ann.slash(channel, "sorry new", computers=1, level="expert")
            await ann.click(channel.last_message, label="Start")
            for _ in range(2000):
                now[0] += 1
                await bot.schedule.tick()
                (board,) = channel.history()
                payload = {"components": [component.to_dict() for component in board.components]}
                usable = [c for c in controls(payload) if c["custom_id"].split(":")[1] in ("draw", "play", "pick")]
                if not usable:
                    break
                if "options" in usable[0]:
                    await ann.select(board, [usable[0]["options"][0]["value"]], custom_id=usable[0]["custom_id"])
                elif not usable[0]["disabled"]:
                    await ann.click(board, custom_id=usable[0]["custom_id"])
    assert "wins!" in next(part["content"] for part in walk(payload["components"]) if "content" in part)
    assert [attachment.filename for attachment in board.attachments] == ["board.png", "chances.png"]
