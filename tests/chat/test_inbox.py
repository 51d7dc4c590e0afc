"""`/sorry games`: every waiting turn from one private message."""

import asyncio
from dataclasses import replace

import pytest

from bot.store import games
from bot.table import clock
from bot.table.clock import DAY, MINUTE
from bot.table.state import By
from tests.support.club import Club, labels, with_verb
from tests.support.inbox import heading, inbox, pings_in, slow_game, table_in
from tests.support.loopback.wire import clone, controls, text_of


async def test_five_waiting_turns_take_five_taps_in_one_message(database_url):
    async with Club(database_url) as club:
        opponents = [club.bob, club.cat, club.dan, club.eve, club.mod]
        channels = [await slow_game(club, opponent) for opponent in opponents]
        before = [(await table_in(club, channel)).history.turns for channel in channels]
        dm = club.discord.add_dm(club.ann)
        message = await inbox(club, place=dm)
        assert "4 more are waiting" in text_of(message)
        for number, opponent in enumerate(opponents):
            assert heading(message) == f"### Your turn against {opponent['username']}"
            assert [file["filename"] for file in message["attachments"]] == ["board.png"]
            if number == 2:
                await club.restart()
            await club.press(club.ann, "1 · ", message)
        assert "It is not your turn in any game" in text_of(message) and not controls(message)
        assert club.discord.messages(dm, club.ann) == [message]
        for channel, opponent, turns in zip(channels, opponents, before, strict=True):
            table = await table_in(club, channel)
            assert (table.history.turns, table.history.recent[-1].by) == (turns + 1, By.PLAYER)
            assert table.player(int(club.ann["id"])).entered
            board, ping = club.discord.messages(channel)
            assert f"{opponent['username']}, play your **3**" in text_of(board)
            assert ping["_pings"] == [opponent["id"]]


async def test_it_tells_what_has_happened_and_lists_the_rest_with_who_leads(club):
    await club.slash(club.ann, "sorry new", club.other_channel)
    theirs = await slow_game(club, club.cat, card="3", turn="yellow", yellow=[20, 25, "home"], red=["start"] * 3)
    await slow_game(club, club.bob, card="5", turn="yellow", red=[45, 20, "home"], top="3")
    await club.press(club.bob, "bumps")
    text = text_of(await inbox(club))
    assert "bumps Red A" in text
    rest = text.split("### Your other games\n")[1].splitlines()
    board = club.discord.messages(theirs)[0]
    assert rest[0].endswith(f"/{theirs['id']}/{board['id']} · waiting for 🔶 Yellow · against cat · cat leads")
    assert rest[1].endswith("in the lobby") and len(rest) == 2
    assert "not in any game" in text_of(await inbox(club, club.eve))


async def test_the_list_puts_the_games_that_wait_for_you_first(club):
    await club.slash(club.ann, "sorry new", club.other_channel)
    for opponent in (club.bob, club.cat):
        await slow_game(club, opponent)
    first, second = text_of(await inbox(club)).split("### Your other games\n")[1].splitlines()
    assert f"/{club.channel['id']}/{club.board['id']}" in first and "your turn" in first and "lobby" in second


@pytest.mark.parametrize("pace", ["slow", "none"])
async def test_the_most_urgent_comes_first_and_a_skipped_game_waits_for_the_rest(club, pace):
    for opponent in (club.bob, club.cat, club.dan):
        await slow_game(club, opponent, pace=pace, **({"card": "", "top": "5 3"} if pace == "none" else {}))
    message = await inbox(club)
    seen = [heading(message)]
    for label in ("Skip", "1 · ", "1 · "):
        if label != "Skip" and pace == "none":
            await club.press(club.ann, "Draw", message)
        await club.press(club.ann, label, message)
        seen.append(heading(message))
    assert [line.split()[-1] for line in seen] == ["bob", "cat", "dan", "bob"]
    assert "Skip" not in labels(message)


async def test_a_live_turn_that_arrives_meanwhile_is_next_and_can_be_skipped(club):
    for opponent in (club.bob, club.cat):
        await slow_game(club, opponent)
    message = await inbox(club)
    await slow_game(club, club.dan, pace="live")
    await club.press(club.ann, "1 · ", message)
    assert heading(message).endswith("dan")
    await club.press(club.ann, "Skip", message)
    assert heading(message).endswith("cat")


async def test_a_turn_that_comes_straight_back_pings_nobody_and_is_shown_after_the_others(club):
    first = await slow_game(club, club.bob, top="4 5", yellow=["start"] * 3)
    await slow_game(club, club.cat)
    message = await inbox(club)
    await club.press(club.ann, "1 · ", message)
    assert heading(message).endswith("cat") and pings_in(club, first) == []
    await club.press(club.ann, "1 · ", message)
    assert heading(message) == "### Your turn against bob"


async def test_a_card_is_drawn_and_then_played_in_the_same_game(club):
    await slow_game(club, club.bob, card="", pace="none", top="5")
    await slow_game(club, club.cat, card="", pace="none", top="5")
    message = await inbox(club)
    await club.press(club.ann, "Draw", message)
    assert heading(message).endswith("bob") and "play your **5**" in text_of(message)


async def test_a_win_from_the_inbox_is_told_there_and_to_the_loser_at_the_table(club):
    channel = await slow_game(club, club.bob, card="10", red=["home", "home", 58])
    message = await inbox(club)
    await club.use(club.ann, with_verb(message, "inplay")[0], message)
    assert "🏁 Red (ann) wins!" in text_of(message)
    assert pings_in(club, channel) == [f"<@{club.bob['id']}>, your game of Sorry! against ann is over. Red (ann) wins!"]


async def test_a_split_can_be_previewed_and_played(club):
    channel = await slow_game(club, club.bob, card="7", red=[1, 17, 33])
    message = await inbox(club)
    await club.press(club.ann, "Split: A and B…", message)
    await club.press(club.ann, "Preview a play first", message)
    assert "All plays" in labels(message)
    (menu,) = with_verb(message, "inpeek")
    await club.use(club.ann, menu, message, [menu["options"][3]["value"]])
    await club.press(club.ann, "Play it", message)
    assert "✅" in text_of(message) and (await table_in(club, channel)).awaited == int(club.bob["id"])


async def test_a_stale_inbox_plays_nothing_and_shows_the_game_as_it_is(club):
    channel = await slow_game(club, club.bob)
    message = await inbox(club)
    await club.press(club.ann, "2 · ")
    played = await table_in(club, channel)
    await club.press(club.ann, "1 · ", message)
    assert await table_in(club, channel) == played
    assert "nothing was played" in text_of(message) and "bob, play your **3**" in text_of(message)
    assert heading(message) == "### Your game against bob" and not with_verb(message, "inplay", "play")


async def test_two_presses_at_once_play_once(club):
    channel = await slow_game(club, club.bob, top="4 5", yellow=["start"] * 3)
    turns = (await table_in(club, channel)).history.turns
    message = await inbox(club)
    await asyncio.gather(*(club.press(club.ann, label, clone(message)) for label in ("1 · ", "2 · ")))
    log = await games.turns(club.database, (await table_in(club, channel)).id, turns)
    assert [turn.by for turn in log].count(By.PLAYER) == 1


async def test_a_hand_is_shown_to_its_holder_on_their_turn_and_to_nobody_else(club):
    channel = await slow_game(club, club.bob, card="5 3 8 12 1", ways=["points"])
    assert "Your hand" not in text_of(await inbox(club, club.bob))
    message = await inbox(club)
    assert "Your hand: 1, 3, 5, 8, 12" in text_of(message)
    await club.press(club.ann, "Play the 5…", message)
    await club.use(club.ann, with_verb(message, "inplay")[0], message)
    assert (await table_in(club, channel)).awaited == int(club.bob["id"])
    assert not any("hand:" in text_of(public) or "card is" in text_of(public) for public in club.public)


async def test_a_stale_press_does_not_show_the_hand_of_whoever_is_next(club):
    await slow_game(club, club.bob, card="5 3 8 12 1", ways=["points"])
    message = await inbox(club)
    await club.press(club.ann, "Play the 5…", message)
    stale = clone(message)
    await club.use(club.ann, with_verb(message, "inplay")[0], message)
    shown = (await club.use(club.ann, with_verb(stale, "inplay")[0], stale)).message
    assert heading(shown) == "### Your game against bob"
    assert "hand:" not in text_of(shown) and not labels(shown)


async def test_the_inbox_is_in_its_readers_language(club):
    await slow_game(club, club.sol, card="3", turn="yellow")
    assert heading(await inbox(club, club.sol)) == "### Te toca contra ann"


async def test_a_game_that_one_has_been_forgotten_in_is_not_shown(club):
    await slow_game(club, club.bob)
    message = await inbox(club)
    await club.bot.core.privacy.forget(int(club.ann["id"]))
    await club.press(club.ann, "1 · ", message)
    assert "not in any game" in text_of(message) and not message["attachments"]


async def test_a_list_shows_the_reserve_only_once_it_is_in_use(club):
    await slow_game(club, club.bob)
    second = await slow_game(club, club.cat)
    table = await table_in(club, second)
    assert f"⏳ <t:{int(clock.turn_time_ends(table))}:R> · against cat" in text_of(await inbox(club))
    await club.wait(DAY)
    assert f"⏳ <t:{int(clock.turn_time_ends(table) + 3 * DAY)}:R> · against cat" in text_of(await inbox(club))


async def test_the_fullest_inbox_fits(club):
    for person in (club.ann, club.bob, club.cat, club.dan):
        club.discord.users[person["id"]].update(nick="𝕎" * 32, locale="es-419")
    for _ in range(20):
        club.channel = club.discord.add_channel(club.guild)
        club.now += MINUTE
        await club.slash(club.ann, "sorry new", colour="red", first=club.ann, pace="slow", rules="classic")
        for person, colour in ((club.bob, "yellow"), (club.cat, "blue"), (club.dan, "green")):
            await club.choose(person, "colour", colour)
        await club.choose(club.ann, "ways", "classic", "teams")
        await club.use(club.ann, with_verb(club.board, "start")[0])
    squares = iter(range(10, 40))
    await club.rig("7", **{colour: [next(squares) for _ in range(4)] for colour in ("red", "blue", "yellow", "green")})
    table = await club.table()
    await club.tables.change(
        table.venue.channel, table.id, lambda now: replace(now, clock=replace(now.clock, used=DAY))
    )
    message = await inbox(club)
    assert "más." in text_of(message)
    await club.use(club.ann, with_verb(message, "inmenu")[0], message)
    assert with_verb(message, "inmenu") and club.discord.problems == []
