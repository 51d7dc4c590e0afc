import asyncio

from bot.table.state import Pace
from engine import Colour
from tests.support.club import labels, private
from tests.support.loopback.wire import ATTACH, DEFAULT_PERMS, text_of


async def test_the_options_of_new_are_kept(club):
    await club.slash(club.ann, "sorry new", rules="classic", colour="green", computers=2, level="easy", pace="none")
    assert {"Join", "Leave", "Add computer", "Start"} <= set(labels(club.board))
    await club.slash(club.ann, "sorry start")
    table = await club.table()
    assert (table.rules.name, table.options.pace, table.game.turn) == ("classic", Pace.NONE, Colour.GREEN)
    assert [seat.level for seat in table.seats if seat.user is None] == ["easy", "easy"]


async def test_lobby_refusals(club):
    assert "no game in this channel" in private(await club.slash(club.ann, "draw"))
    await club.slash(club.ann, "sorry new", colour="red")
    before = await club.table()
    assert "already has a lobby" in private(await club.slash(club.bob, "sorry new"))
    assert "no seat" in private(await club.press(club.eve, "Start"))
    assert "already have a seat" in private(await club.press(club.ann, "Join"))
    assert "colour is taken" in private(await club.choose(club.bob, "colour", "red"))
    forged = await club.options(club.ann) | {"_for": club.bob["id"]}
    assert "Only the host" in private(await club.choose(club.bob, "ways", "teams", message=forged))
    assert "has not started" in private(await club.slash(club.ann, "draw"))
    assert await club.table() == before


async def test_teams_of_three_are_refused_until_a_computer_fills_the_seat(club):
    await club.begin(club.bob, club.cat, ways=["teams"])
    assert "two against two, and you are 3" in private(await club.press(club.ann, "Start"))
    await club.press(club.ann, "Add computer")
    await club.press(club.ann, "Start")
    assert (await club.table()).seat(Colour.GREEN).user is None
    assert "Teams" in private(await club.slash(club.eve, "sorry rules"))


async def test_two_people_racing_for_a_new_game_or_the_last_seat(club):
    d = club.discord
    opened = await asyncio.gather(*(club.slash(person, "sorry new") for person in (club.ann, club.bob)))
    assert sorted(bool(it.message["flags"] & 64) for it in opened) == [False, True]
    for person in (club.ann, club.bob, club.cat):
        await club.press(person, "Join")
    raced = await asyncio.gather(*(club.press(person, "Join") for person in (club.dan, club.eve)))
    assert len((await club.table()).users) == 4 and len(d.messages(club.channel)) == 1
    assert sum("All four seats" in text_of(it.message) for it in raced) == 1


async def test_each_channel_thread_and_dm_has_its_own_game(club):
    places = [club.channel, club.other_channel, club.discord.add_thread(club.channel), club.discord.add_dm(club.ann)]
    for place in places:
        await club.slash(club.ann, "sorry new", place, computers=1)
        await club.slash(club.ann, "sorry start", place)
        await club.slash(club.ann, "draw", place)
    await club.wait(1)
    assert [len(club.discord.messages(place)) for place in places] == [1, 1, 1, 1]
    assert len(await club.verified_records()) == 4
    assert private(await club.slash(club.ann, "sorry games")).count("https://discord.com/channels/") == 4


async def test_server_settings_need_manage_server_and_shape_new_games(club):
    assert "Manage Server" in private(await club.slash(club.ann, "sorry settings"))
    panel = (await club.slash(club.mod, "sorry settings")).message
    for field, value in (("edition", "classic"), ("pace", "slow"), ("language", "es")):
        await club.use(club.mod, {"custom_id": f"sorry:server:0:{field}"}, panel, [value])
    await club.use(club.mod, {"custom_id": "sorry:server:0:channels"}, panel, [club.channel["id"]])
    await club.press(club.mod, "Hints", panel)
    assert f"<#{club.channel['id']}>" in private(await club.slash(club.ann, "sorry new", club.other_channel))
    thread = club.discord.add_thread(club.channel)
    assert "Partida de Sorry!" in text_of((await club.slash(club.ann, "sorry new", thread)).message)
    await club.slash(club.ann, "sorry new")
    options = (await club.table()).options
    assert (options.rules.name, options.pace, options.hints) == ("classic", Pace.SLOW, False)

    club.discord.users[club.mod["id"]]["permissions"] = DEFAULT_PERMS
    assert "Manage Server" in private(await club.press(club.mod, "Hints", panel))


async def test_public_messages_follow_the_game_and_private_ones_the_reader(club):
    club.discord.users[club.sol["id"]]["locale"] = "en-US"
    await club.slash(club.sol, "sorry new", computers=1)
    club.discord.users[club.sol["id"]]["locale"] = "es-419"
    assert "A game of Sorry!" in club.text
    assert "Ya tienes sitio" in private(await club.press(club.sol, "Join"))
    await club.choose(club.sol, "language", "es", message=(await club.press(club.sol, "Options")).message)
    await club.press(club.sol, "Empezar")
    assert "roba una carta" in club.text and "en la Salida" in club.board["attachments"][0]["description"]
    assert "You are watching" in private(await club.press(club.eve, "Robar carta"))

    club.guild["preferred_locale"] = "es-ES"
    await club.discord.dispatch("GUILD_UPDATE", club.discord._guild_as_sent(club.guild), club.guild["id"])
    await club.settled()
    assert "Partida de" in text_of((await club.slash(club.ann, "sorry new", club.other_channel)).message)


async def test_commands_are_synced_in_both_spanishes_with_no_privileged_intent(club):
    commands = {command["name"]: command for command in club.discord.commands}
    assert set(commands) == {"sorry", "draw", "move", "split", "swap", "pass", "Challenge to Sorry!"}
    assert commands["draw"]["name_localizations"].items() >= {"es-ES": "robar", "es-419": "robar"}.items()
    assert len(commands["sorry"]["options"]) <= 25
    assert not club.discord.identifies[0]["intents"] & (1 << 1 | 1 << 8 | 1 << 15)


async def test_a_missing_permission_is_named_and_the_game_still_works(club):
    await club.discord.set_bot_permissions(club.channel, DEFAULT_PERMS & ~ATTACH)
    assert "**Attach Files**" in private(await club.slash(club.ann, "sorry new", computers=1))
    await club.choose(club.ann, "ways", "quick")
    await club.slash(club.ann, "sorry start")
    await club.finish(club.type_turn)
    assert len(club.public) == 1 and "wins!" in club.text
    assert [request for request in club.discord.requests if request["status"] == 403] == []
