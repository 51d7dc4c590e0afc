"""The bot is right by default on servers as people really set them up."""

import re
from dataclasses import replace

import discord
import pytest

from bot.chat.connect import LACKS_BOT_SCOPE, log_in
from bot.store import guilds
from bot.table.clock import DAY, MINUTE
from bot.table.state import Status
from tests.support.club import Club, another_table, answer_to, private, with_verb
from tests.support.loopback.wire import ATTACH, DEFAULT_PERMS, SEND, SILENT, TOKEN, text_of, walk
from tests.support.puzzle import post_daily_in
from tests.support.tournament import Night


async def choose_locale(club, locale, features=("COMMUNITY",)):
    club.guild.update(preferred_locale=locale, features=list(features))
    await club.discord.dispatch("GUILD_UPDATE", club.discord._guild_as_sent(club.guild), club.guild["id"])
    await club.settled()


@pytest.mark.parametrize(("locale", "language"), [(None, "es"), ("en-US", "en"), ("en-GB", "en")])
async def test_a_game_and_a_tournament_take_their_openers_language_unless_the_server_chose_one(club, locale, language):
    if locale:
        await choose_locale(club, locale)
    await club.slash(club.sol, "sorry new")
    await club.slash(club.sol, "sorry tournament")
    assert (await club.table()).options.language == (await Night(club).event()).options.language == language


async def test_the_daily_post_takes_its_setters_language_and_follows_a_later_choice(club):
    club.discord.users[club.mod["id"]]["locale"] = "es-ES"
    await post_daily_in(club, club.channel)
    await choose_locale(club, "en-GB")
    await club.wait(DAY)
    first, second = map(text_of, club.public)
    assert "puzzle" not in first.lower() and "puzzle" in second.lower()


async def test_the_daily_post_returns_to_its_setters_language_when_the_server_has_none(club):
    await choose_locale(club, "es-ES")
    await post_daily_in(club, club.channel)
    await choose_locale(club, "en-US", features=[])
    await club.wait(DAY)
    first, second = map(text_of, club.public)
    assert "puzzle" not in first.lower() and "puzzle" in second.lower()


async def test_help_names_each_command_as_the_readers_app_lists_it(club):
    listed = set()
    for spec in club.discord.commands:
        name = spec.get("name_localizations", {}).get("es-ES", spec["name"])
        below = [option for option in spec.get("options", ()) if option["type"] == 1]
        listed |= {f"{name} {option['name_localizations']['es-ES']}" for option in below} or {name}
    shown = (await club.slash(club.sol, "sorry help")).message
    text = private(await club.use(club.sol, with_verb(shown, "commands")[0], shown))
    named = re.findall(r"[<`]/(sorry \w+|\w+)", text)
    assert len(named) > 20 and set(named) <= listed
    assert "</sorry new:" in private(await club.slash(club.ann, "sorry help"))


def links_in(it):
    return [part["url"] for part in walk(answer_to(it)["components"]) if "url" in part]


async def test_a_server_with_only_the_commands_plays_as_a_guest_and_is_offered_the_bot(club):
    await club.discord.keep_only_commands(club.guild)
    await club.settled()
    opened = await club.slash(club.ann, "sorry new", first=club.ann)
    assert "not the bot itself" in private(opened) and "permissions" not in private(opened)
    for it in (opened, await club.slash(club.bob, "sorry tournament"), await club.slash(club.bob, "sorry leaderboard")):
        (link,) = links_in(it)
        assert "scope=bot" in link
    assert "</sorry new:" in private(await club.slash(club.bob, "sorry help"))
    await club.slash(club.bob, "sorry join")
    await club.press(club.bob, "Start")
    await club.restart()
    assert (await club.finish(club.type_turn)).status is Status.FINISHED


async def test_a_game_in_a_server_that_keeps_only_the_commands_says_to_add_the_bot(club):
    await club.begin(club.bob)
    await club.discord.keep_only_commands(club.guild)
    await club.settled()
    shown = await club.slash(club.ann, "sorry board")
    assert "can add it again" in club.text and "permissions" not in club.text
    assert "scope=bot" in links_in(shown)[0]


async def test_a_tournament_does_not_start_once_the_bot_is_gone(club):
    night = await Night(club).open(4)
    await club.discord.keep_only_commands(club.guild)
    await club.settled()
    assert "scope=bot" in links_in(await night.press(club.ann, "Start"))[0]
    assert not (await night.event()).heats


@pytest.mark.parametrize("chosen_in", ["Discord", "the bot's settings"])
async def test_a_server_without_the_bot_keeps_the_language_that_it_chose(club, chosen_in):
    if chosen_in == "Discord":
        await choose_locale(club, "es-ES")
    else:
        await guilds.change_settings(club.database, int(club.guild["id"]), lambda old: replace(old, language="es"))
    await club.discord.keep_only_commands(club.guild)
    await club.settled()
    await club.slash(club.ann, "sorry new")
    assert (await club.table()).options.language == "es"


async def test_a_threads_clock_stops_when_a_channel_that_denies_send_messages_denies_files_too(club):
    await club.discord.set_bot_permissions(club.channel, DEFAULT_PERMS & ~SEND)
    parent, club.channel = club.channel, club.discord.add_thread(club.channel)
    await club.discord.dispatch("THREAD_CREATE", club.channel, club.guild["id"])
    await club.begin(club.bob)
    assert not (await club.table()).venue.shut_out
    await club.discord.set_bot_permissions(parent, DEFAULT_PERMS & ~SEND & ~ATTACH)
    await club.settled()
    assert (await club.table()).venue.shut_out


async def test_a_server_is_not_gone_while_people_use_the_commands_there(club):
    await club.begin(club.bob)
    await club.hurry()
    await club.discord.keep_only_commands(club.guild)
    for _ in range(3):
        await club.restart()
        await club.slash(club.eve, "sorry help")
        await club.wait(20 * DAY)
    assert len(await club.database.fetch("SELECT * FROM players WHERE rating IS NOT NULL")) == 2
    await club.wait(11 * DAY)
    assert await club.database.fetch("SELECT * FROM players") == []


@pytest.mark.parametrize(("scopes", "faults"), [([], [LACKS_BOT_SCOPE]), (["bot"], [])])
async def test_install_settings_without_the_bot_scope_are_named(club, scopes, faults):
    defaults = {"scopes": ["applications.commands", *scopes], "permissions": "0"}
    club.discord.application["integration_types_config"] = {"0": {"oauth2_install_params": defaults}, "1": {}}
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        assert await log_in(client, TOKEN) == faults


async def test_a_table_opens_under_a_channel_that_denies_send_messages(club):
    await club.discord.set_bot_permissions(club.channel, DEFAULT_PERMS & ~SEND)
    await club.slash(club.ann, "sorry new")
    assert "Your table is ready" in private(await another_table(club, club.cat))
    (thread,) = club.discord.threads()
    assert club.discord.messages(thread) and club.refused == []
    await club.slash(club.cat, "sorry leave", thread)
    assert await club.database.fetch("SELECT due FROM games WHERE channel = ?", int(thread["id"])) == [(None,)]


async def test_a_thread_is_used_again_only_for_its_host_and_is_named_after_its_game(club):
    async def table_for(person, **options):
        await club.wait(MINUTE)
        told = private(await another_table(club, person, **options))
        (thread,) = [thread for thread in club.discord.threads() if thread["id"] in told]
        await club.slash(person, "sorry leave", thread)
        return thread["id"], thread["name"]

    await club.slash(club.ann, "sorry new")
    await club.press(club.bob, "Join")
    cats, name = await table_for(club.cat)
    assert name == "Sorry! with cat"
    assert (await table_for(club.dan))[0] != cats
    assert await table_for(club.cat, opponent=club.bob) == (cats, "Sorry! · cat v bob")
    await club.press(club.cat, "Forget me", (await club.slash(club.cat, "sorry forget")).message)
    assert (await table_for(club.cat))[0] != cats


async def test_a_thread_in_which_others_have_played_is_not_handed_out_again(database_url):
    async with Club(database_url) as club:
        await club.slash(club.ann, "sorry new")
        await club.press(club.bob, "Join")
        await another_table(club, club.cat)
        (thread,) = club.discord.threads()
        for person, command in ((club.cat, "leave"), (club.dan, "new"), (club.dan, "leave")):
            await club.slash(person, f"sorry {command}", thread)
        for person in (club.cat, club.dan):
            told = private(await another_table(club, person))
            assert "Your table is ready" in told and thread["id"] not in told


async def test_a_tournament_keeps_to_its_own_threads(club):
    for expected in (2, 4):
        night = await Night(club).open(8, rounds=2)
        await night.press(club.ann, "Start")
        await night.play()
        await club.wait(2 * MINUTE)
        await night.play()
        assert len(club.discord.threads()) == expected
    assert [thread["name"] for thread in club.discord.threads()] == [f"Sorry! tournament · table {n}" for n in "1212"]


async def test_a_board_that_moves_down_is_silent_and_a_ping_is_not(club):
    await club.begin(club.bob, pace="slow")
    await club.discord.say(club.eve, club.channel, "hello")
    while await club.mover() is club.ann:
        await club.tap(club.ann)
    assert [(bool(message["flags"] & SILENT), message["_pings"]) for message in club.public] == [
        (True, []),
        (False, [club.bob["id"]]),
    ]
