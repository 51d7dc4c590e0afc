"""Barring a person from a server's games and tournaments."""

from unittest import mock

from bot.features.moderation import store as bars
from bot.features.moderation.feature import ModerationFeature
from bot.store import guilds
from bot.store.database import Shards
from bot.table.clock import DAY
from bot.table.state import Status
from tests.support.club import Club, private
from tests.support.inbox import inbox, slow_game, table_in
from tests.support.loopback.wire import controls
from tests.support.tournament import Night


async def bars_panel(club):
    return (await club.press(club.mod, "Barred people", (await club.slash(club.mod, "sorry settings")).message)).message


async def bar(club, person):
    question = await club.choose(club.mod, "pickbar", person["id"], message=await bars_panel(club))
    await club.press(club.mod, "Bar them", question.message)
    await club.wait(3)


async def test_a_bar_covers_commands_and_buttons_outlives_forget_and_can_be_lifted(database_url):
    async with Club(database_url) as club:
        await club.slash(club.ann, "sorry new")
        lobby = club.board
        night = await Night(club).open(2)
        await bar(club, club.bob)
        question = await club.slash(club.bob, "sorry forget")
        assert "barred you" in private(question)
        assert "Only your id stays" in private(await club.press(club.bob, "Forget me", question.message))
        await club.restart()
        for command in ("sorry new", "sorry join", "sorry tournament", "sorry board", "draw"):
            assert "You are barred" in private(await club.slash(club.bob, command))
        for message in (lobby, night.message):
            for control in controls(message):
                values = [control["options"][0]["value"]] if "options" in control else None
                assert "You are barred" in private(await club.use(club.bob, control, message, values))
        challenge = await club.slash(club.ann, "sorry new", club.other_channel, opponent=club.bob)
        assert "cannot play on this server" in private(challenge)
        assert "Privacy" in private(await club.slash(club.bob, "sorry privacy"))

        await club.choose(club.mod, "unbar", club.bob["id"], message=await bars_panel(club))
        await club.press(club.bob, "Join", lobby)
        assert int(club.bob["id"]) in (await club.table()).users
        assert await club.database.fetch("SELECT * FROM bars") == []


async def test_a_barred_person_leaves_this_servers_games_and_tournaments_and_no_others(club):
    await club.begin(club.bob, club.cat, pace="none")
    here = club.channel
    club.channel = dm = club.discord.add_dm(club.ann)
    await club.slash(club.ann, "sorry new", opponent=club.discord.bot)
    club.channel = club.other_channel
    night = await Night(club).open(4)
    await bar(club, club.ann)
    assert "Signed up (3)" in night.text
    assert "ann" not in night.text
    club.channel = here
    assert int(club.ann["id"]) not in (await club.table()).users
    assert "You are barred" in private(await club.press(club.ann, "Take the free seat"))
    club.channel = dm
    table = await club.table()
    assert (table.status, table.users) == (Status.PLAYING, [int(club.ann["id"])])


async def test_only_manage_server_bars_or_lifts(club):
    await bar(club, club.bob)
    panel = club.snapshot_of(await bars_panel(club))
    assert "other than yourself" in private(await club.choose(club.mod, "pickbar", club.mod["id"], message=panel))
    question = (await club.choose(club.mod, "pickbar", club.cat["id"], message=await bars_panel(club))).message
    club.discord.users[club.mod["id"]]["permissions"] = club.discord.users[club.ann["id"]]["permissions"]
    assert "Manage Server" in private(await club.press(club.mod, "Bar them", question))
    assert "Manage Server" in private(await club.choose(club.mod, "unbar", club.bob["id"], message=panel))
    assert await club.database.fetch("SELECT person FROM bars") == [(int(club.bob["id"]),)]


async def test_someone_barred_after_the_draw_or_in_a_crash_is_not_seated(club):
    night = await Night(club).open(6)
    late, crashed = night.people[1:3]
    await bars.add(club.database, int(club.guild["id"]), int(crashed["id"]))
    await club.restart()
    room, club.discord.max_active_threads = club.discord.max_active_threads, 0
    await night.press(club.ann, "Start")
    await bar(club, late)
    club.discord.max_active_threads = room
    await club.wait(60)
    assert len(club.discord.threads()) == 2
    seated = {str(person) for (person,) in await club.database.fetch("SELECT person FROM members")}
    assert seated == {person["id"] for person in night.people} - {late["id"], crashed["id"]}


async def test_only_manage_server_sees_who_is_barred(club):
    await bar(club, club.bob)
    settings = (await club.slash(club.mod, "sorry settings")).message
    club.discord.users[club.mod["id"]]["permissions"] = club.discord.users[club.ann["id"]]["permissions"]
    refusal = private(await club.press(club.mod, "Barred people", settings))
    assert "Manage Server" in refusal and "bob" not in refusal


async def test_lifting_a_bar_leaves_another_servers(club):
    elsewhere, bob = 3 << 22, int(club.bob["id"])
    await bars.add(club.database, elsewhere, bob)
    await bar(club, club.bob)
    await club.choose(club.mod, "unbar", club.bob["id"], message=await bars_panel(club))
    assert await club.database.fetch("SELECT guild, person FROM bars") == [(elsewhere, bob)]


async def test_a_bar_that_was_purged_does_not_come_back_with_the_bot(club):
    await bar(club, club.bob)
    assert "You are barred" in private(await club.slash(club.bob, "sorry new"))
    await club.discord.remove_bot(club.guild)
    await club.settled()
    await club.wait((guilds.GUILD_DAYS + 1) * DAY)
    await club.discord.add_bot_back(club.guild)
    await club.settled()
    await club.slash(club.bob, "sorry new")
    assert await club.database.fetch("SELECT person FROM members") == [(int(club.bob["id"]),)]


async def test_the_bars_of_a_server_that_another_process_serves_are_read_afresh(club):
    server, bob = 3 << 22, int(club.bob["id"])
    moderation = ModerationFeature(mock.Mock(shards=Shards(2, (0,)), database=club.database, tables=club.tables))
    assert not await moderation.is_barred(server, bob)
    await bars.add(club.database, server, bob)
    assert await moderation.is_barred(server, bob)


async def test_a_seat_that_a_crash_left_to_someone_barred_cannot_be_played_from_the_inbox(club):
    channel = await slow_game(club, club.bob)
    before = await table_in(club, channel)
    message = await inbox(club, place=club.discord.add_dm(club.ann))
    await bars.add(club.database, int(club.guild["id"]), int(club.ann["id"]))
    await club.restart()
    assert "Nothing was played: you are barred" in private(await club.press(club.ann, "1 · ", message))
    assert (await table_in(club, channel)).step == before.step
