import re

from bot.table.state import Need
from tests.support.club import Club, labels, private
from tests.support.loopback.wire import text_of
from tests.support.positions import S

OPEN = {"red": [5, 20, S], "yellow": [40, 50, S]}


async def test_always_draw_is_remembered_in_every_game_until_options_turns_it_off(database_url):
    async with Club(database_url) as club:
        first, club.channel = club.channel, club.other_channel
        await club.begin(computers=1)
        club.channel = first
        await club.begin(club.bob)
        assert "will be drawn for you" in private(await club.press(club.bob, "Always draw for me"))
        assert "watching" in private(await club.press(club.eve, "Always draw for me"))
        await club.rig("", top="5 5", **OPEN)
        await club.press(club.ann, "Always draw for me")
        await club.press(club.ann, "1 · ")
        assert "bob, play your **5**" in club.text and "Draw a card" not in labels(club.board)
        club.channel = club.other_channel
        assert (await club.table()).game.hand
        await club.restart()
        club.channel = club.discord.add_dm(club.ann)
        await club.slash(club.ann, "sorry new")
        await club.press(club.ann, "Start")
        assert (await club.table()).game.hand
        await club.press(club.ann, "Always draw for me: on", await club.options(club.ann))
        club.channel = first
        await club.press(club.bob, "1 · ")
        assert (await club.table()).need is Need.DRAW
        await club.press(club.ann, "Always draw for me: off", await club.options(club.ann))
        await club.press(club.bob, "Forget me", (await club.slash(club.bob, "sorry forget")).message)
        assert await club.database.fetch("SELECT DISTINCT person FROM preferences") == [(int(club.ann["id"]),)]


async def test_a_tip_is_not_given_again_in_another_game(club):
    places = (club.channel, club.other_channel)
    for club.channel in places:
        await club.begin(club.bob)
    for club.channel, given in zip(places, (True, False), strict=True):
        await club.rig("7", **OPEN)
        assert ("💡 A 7 can be split" in club.text) is given


async def test_a_fast_game_plays_to_its_end_by_choices_alone(club):
    await club.begin(club.bob, pace="fast", ways=["quick"])
    while (table := await club.table()).open:
        assert "Draw a card" not in labels(club.board)
        await (club.tap(club.people[table.awaited]) if table.awaited else club.wait(1))
    assert len(club.public) == 1 and len(await club.verified_records()) == 1


async def test_the_lobby_leads_with_join_and_start_and_keeps_the_rest_under_options(club):
    await club.slash(club.ann, "sorry new", computers=2)
    assert labels(club.board) == ["Join", "Start", "Add computer", "Leave", "Options"]
    panel = await club.options(club.ann)
    await club.press(club.ann, "Remove computer", panel)
    await club.choose(club.ann, "colour", "green", message=panel)
    assert club.text.count("computer (normal)") == 1 and "Green: ann" in club.text
    assert panel in club.discord.messages(club.channel, club.ann)


async def test_help_has_clickable_commands_and_a_mention_gives_it_now_and_then(club):
    ids = {command["name"]: command["id"] for command in club.discord.commands}
    text = private(await club.slash(club.ann, "sorry help"))
    assert text.splitlines()[1].startswith("**To win,**") and f"</sorry new:{ids['sorry']}>" in text
    subcommands = {option["name"] for command in club.discord.commands for option in command.get("options", ())}
    assert set(re.findall(r"</sorry (\w+):", text)) <= subcommands
    await club.discord.say(club.ann, club.channel, "hello")
    for _ in range(5):
        await club.discord.say(club.ann, club.channel, f"<@{club.discord.app_id}> how do I play?")
        await club.settled()
    assert [text_of(message) for message in club.public] == [text, text]


async def test_a_typed_move_that_cannot_be_played_is_never_a_dead_end(club):
    await club.begin(club.bob)
    await club.rig("", top="7", **OPEN)
    await club.press(club.ann, "Draw a card", (await club.slash(club.ann, "move", play="a")).message)
    refused = await club.slash(club.ann, "move", play="3a 3b")
    assert "add up to 7" in private(refused) and labels(refused.message)[0] == "A 3, B 4, B slides"
    await club.press(club.ann, labels(refused.message)[0], refused.message)
    assert "Red (ann) drew **7**: A 3, B 4" in club.text
