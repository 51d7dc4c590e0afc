import asyncio
import json

import pytest

from bot.table.state import Status
from bot.table.turns import coded
from engine import write_pawns
from engine.board import unlettered
from tests.support.club import labels, private, with_verb
from tests.support.loopback.wire import controls, text_of
from tests.support.positions import H, S

OPEN = {"red": [5, 20, S], "yellow": [40, S, S]}


@pytest.fixture
async def game(club):
    await club.begin(club.bob, casual=True)
    return club


async def red(club):
    return write_pawns((await club.table()).game.board)["red"]


async def test_a_card_with_one_outcome_or_none_is_played_at_once_and_says_why(game):
    await game.rig("", top="5 4", red=[5, "safe3", H], yellow=[S, S, S])
    await game.slash(game.ann, "draw")
    assert "Red (ann) drew **5**: A forward 5. It was the only play. B needs exactly 3 to get Home." in game.text
    await game.slash(game.bob, "draw")
    assert "Yellow (bob) drew **4** and could not move. A pawn cannot go backward from Start." in game.text


async def test_a_command_posts_a_new_board_and_a_press_updates_it_while_it_is_last(game):
    first = game.board["id"]
    await game.rig("", top="5 5", **OPEN)
    await game.press(game.ann, "Draw")
    assert [message["id"] for message in game.public] == [first]
    assert labels(game.board)[:3] == ["1 · A forward 5", "2 · B forward 5", "3 · C forward 5"]
    second = (await game.slash(game.ann, "move", play="b")).message["id"]
    assert [message["id"] for message in game.public] == [second] != [first]
    await game.discord.say(game.eve, game.channel, "nice")
    await game.settled()
    await game.press(game.bob, "Draw")
    (third,) = game.public
    assert third["id"] != second and third["_answers"] is None  # or it would be headed by a deleted message


async def test_computers_play_a_second_apart_in_place_unless_buried(club):
    await club.begin(computers=2)
    await club.rig("5", red=[5, 20, S], **{c.text: [S] * 3 for c in (await club.table()).game.colours[1:]})
    await club.press(club.ann, "1 · ")
    board = club.board["id"]
    await club.wait(0.5)
    assert (await club.table()).history.turns == 1 and "To win" in club.text
    await club.wait(0.5)
    assert ((await club.table()).history.turns, club.board["id"]) == (2, board)
    await club.discord.say(club.eve, club.channel, "hello")
    await club.settled()
    await club.wait(1)
    assert len(club.public) == 1 and club.board["id"] != board and "draw a card" in club.text
    while await club.mover():
        await club.tap(club.ann)
    assert "To win" not in club.text


async def test_refusals_are_private_and_change_nothing(game):
    assert "Draw a card first" in private(await game.slash(game.ann, "move", play="a"))
    old = game.snapshot()
    await game.rig("5", **OPEN)
    before, shown = await game.table(), game.snapshot()
    assert "not your turn" in private(await game.slash(game.bob, "draw"))
    assert "watching" in private(await game.press(game.eve, "1 · "))
    assert "moved on" in private(await game.press(game.ann, "Draw", old))
    again = await game.slash(game.ann, "draw")
    assert "Your card is **5**" in private(again) and labels(again.message) == labels(game.board)[:3]
    assert "Only a 7" in private(await game.slash(game.ann, "split", play="a2 b3"))
    assert "does not read as a move" in private(await game.slash(game.ann, "move", play="<@1> @everyone"))
    assert "moved on" in private(await game.slash(game.ann, "move", play=f"#{before.id}:0:5/rA+5"))
    controls(old)[0]["custom_id"] = "something:else"
    assert "earlier version" in private(await game.press(game.ann, "Draw", old))
    assert (await game.table(), game.public) == (before, [shown])


async def test_without_text_a_command_makes_the_only_such_play_or_offers_the_choices(game):
    await game.rig("11", red=[58, H, H], yellow=[20, S, S])
    await game.slash(game.ann, "swap")
    assert await red(game) == [20, H, H]
    await game.rig("11", red=[58, H, H], yellow=[20, S, S])
    await game.slash(game.ann, "pass")
    assert "drew **11** and passed" in game.text
    await game.rig("5", **OPEN)
    offer = await game.slash(game.ann, "move")
    assert "Which play" in private(offer)
    await game.press(game.ann, "B forward", offer.message)
    assert await red(game) == [5, 25, S] and "B forward 5" in game.text
    assert offer.message not in game.discord.messages(game.channel, game.ann)


async def test_autocomplete_lists_legal_plays_to_the_mover_only(game):
    await game.rig("5", red=[H, 19, "safe4"], yellow=[26, S, S])
    (choice,) = await game.suggest(game.ann, "move")
    assert choice["name"] == "B forward 5, slides, bumps Yellow A"
    assert await game.suggest(game.ann, "swap") == await game.suggest(game.bob, "move") == []


async def test_every_outcome_of_a_team_seven_is_reachable_by_controls(club):
    await club.begin(computers=3, ways=["classic", "teams"])
    await club.rig("7", red=[3, 11, 26, 41], yellow=[19, 34, 49, 56], blue=[S] * 4, green=[S] * 4)
    table, reached = await club.table(), set()
    screens, seen = [club.board], set()
    while screens:
        message = club.snapshot_of(screens.pop())
        codes = [control["custom_id"].split(":")[4] for control in with_verb(message, "play")]
        codes += [option["value"] for menu in with_verb(message, "pick") for option in menu["options"]]
        reached |= {coded(table, code).after for code in codes}
        for button in with_verb(message, "menu"):
            if "Split: " in button["label"] and button["custom_id"] not in seen:
                seen.add(button["custom_id"])
                screens.append(club.snapshot_of((await club.use(club.ann, button, message)).message))
    assert set(map(unlettered, reached)) == {unlettered(move.after) for move in table.game.moves()}
    assert len(reached) > 168


async def test_a_split_can_be_previewed_before_it_is_played(game):
    await game.rig("7", **OPEN)
    before = await game.table()
    message = (await game.press(game.ann, "Split: A and B…")).message
    await game.press(game.ann, "Preview", message)
    await game.choose(game.ann, "peek", "7/rA+3/rB+4", message=message)
    assert "A on square 8, B on square 28" in message["attachments"][0]["description"]
    assert await game.table() == before
    await game.press(game.ann, "Play it", message)
    assert await red(game) == [8, 28, S]


async def test_the_winning_play_is_first_and_an_own_bump_is_a_warning(game):
    await game.rig("7", red=["safe3", "safe2", H], yellow=[40, S, S])
    assert labels(game.board)[0] == "1 · A 3, B 4, wins the game!"
    await game.rig("3", red=[13, 19, H], yellow=[40, S, S])
    assert [(c["style"], "your own" in c["label"]) for c in with_verb(game.board, "play")] == [(4, True), (1, False)]


async def test_a_sorry_and_a_big_slide_get_their_moment(game):
    await game.rig("sorry", **OPEN)
    await game.slash(game.ann, "swap")
    assert "Sorry, Yellow!" in game.text and "Yellow A (bob) back to Start: 7 squares" in game.text
    await game.rig("3", red=[21, 5, H], yellow=[25, 27, S])
    await game.slash(game.ann, "move", play="a")
    assert "One slide, 2 pawns!" in game.text and "106 squares lost" in game.text
    assert game.board["_pings"] == []


async def test_a_hint_is_private_but_the_table_knows_and_the_host_can_forbid_it(game):
    await game.rig("7", **OPEN)
    assert "not your turn" in private(await game.slash(game.bob, "sorry hint"))
    hint = await game.slash(game.ann, "sorry hint")
    assert "best plays" in private(hint) and all("% · " in label for label in labels(hint.message))
    assert "Red used a hint" in game.text and "%" not in game.text
    await game.use(game.ann, with_verb(hint.message, "play")[0], hint.message)
    assert "A hint was used" in game.text
    await game.press(game.ann, "Hints: on", (await game.press(game.ann, "Options")).message)
    await game.rig("7", **OPEN)
    assert "Hints are off" in private(await game.slash(game.ann, "sorry hint"))


async def test_spectators_get_the_log_the_chances_and_the_distances(game):
    while (await game.table()).history.turns < 17:
        await game.tap(await game.mover())
    log = (await game.press(game.eve, "Log")).message
    assert "Cards 16 to 17 of 17" in text_of(log)
    await game.press(game.eve, "Previous", log)
    assert "Cards 1 to 15" in text_of(log)
    assert private(await game.press(game.eve, "Chances")).count("%") == 2
    assert "To go: " in game.text


async def test_the_text_board_gives_the_position_and_the_plays(game):
    await game.rig("10", **OPEN)
    text = private(await game.slash(game.ann, "sorry board", text=True))
    assert "Red: A on square 5 (63 from Home), B on square 20 (48 from Home), C in Start." in text
    assert "/move B back 1" in text and "Slides: 1 to 4 (not Red)" in text
    assert game.board["attachments"][0]["description"].startswith("Red’s turn. The card is 10. Red: A on square 5,")


async def test_only_the_host_or_a_manager_ends_a_game_and_only_after_confirming(game):
    assert "Only the host" in private(await game.slash(game.bob, "sorry end"))
    await game.press(game.ann, "Keep playing", (await game.slash(game.ann, "sorry end")).message)
    assert (await game.table()).status is Status.PLAYING
    old = game.snapshot()
    await game.press(game.mod, "End the game", (await game.slash(game.mod, "sorry end")).message)
    assert "ended early" in game.text
    assert "That game is over" in private(await game.press(game.ann, "Draw", old))


async def test_a_server_can_keep_every_board(club):
    await club.press(club.mod, "Keep every board", (await club.slash(club.mod, "sorry settings")).message)
    await club.begin(club.bob)
    while (await club.table()).history.turns < 5:
        await club.tap(await club.mover())
    assert len(club.public) == 6


async def test_the_same_press_twice_at_once_or_delivered_twice_is_applied_once(game):
    await game.rig("5", **OPEN)
    board = game.snapshot()
    await asyncio.gather(game.press(game.ann, "1 · ", board), game.press(game.ann, "1 · ", board))
    assert (await game.table()).history.turns == 1
    paused = await game.slash(game.ann, "sorry pause")
    await game.slash(game.ann, "sorry resume")
    await game.discord.deliver_again(paused)
    await game.settled()
    assert game.discord.problems == []
    await game.restart()
    await game.discord.deliver_again(paused)
    await game.settled()
    assert not (await game.table()).clock.paused and len(game.public) == 1
    assert all("40060" in problem for problem in game.discord.problems)
    game.discord.problems.clear()


async def test_costly_commands_have_a_cooldown_and_playing_does_not(game):
    answers = [private(await game.press(game.ann, "Chances")) for _ in range(62)]
    assert "Chance of winning" in answers[55] and "a lot at once" in answers[-1]
    assert "Chance of winning" in private(await game.press(game.bob, "Chances"))
    await game.press(game.ann, "Draw")
    assert (await game.table()).step > 0
    game.now += 2
    assert "Chance of winning" in private(await game.press(game.ann, "Chances"))


async def test_no_view_is_kept_in_memory(game):
    await game.press(game.ann, "Options")
    store = game.bot._connection._view_store
    assert not store._views and not store._synced_message_views


async def test_a_hand_never_leaks(club):
    """Whatever Red holds, everyone else is sent exactly the same."""
    await club.begin(club.bob, ways=["points"], casual=True)

    async def all_that_others_see(hand):
        await club.rig(hand, **OPEN)
        await club.slash(club.ann, "sorry hint")
        table, seen = await club.table(), [club.board]
        for person in (club.bob, club.eve):
            for label in ("Log", "Chances", "My hand", "Options"):
                seen.append((await club.press(person, label)).message)
            for command, options in (("sorry board", {"text": True}), ("sorry hint", {}), ("move", {"play": "8 a"})):
                seen.append((await club.slash(person, command, **options)).message)
            assert [await club.suggest(person, command) for command in ("move", "split", "swap", "pass")] == [[]] * 4
        assert table.game.deck.seed + "`" not in json.dumps(seen)
        return [
            (text_of(m), controls(m), [(a["description"], club.discord.files[a["id"]]) for a in m["attachments"]])
            for m in seen
        ]

    assert await all_that_others_see("7 7 11 sorry 8") == await all_that_others_see("4 4 4 4 1")


async def test_a_hand_is_shown_privately_and_played_from(club):
    await club.begin(club.bob, ways=["points"])
    await club.rig("8 5 5 12 3", red=[5, H, H], yellow=[40, S, S])
    hand = await club.slash(club.ann, "draw")
    assert "Your hand: 3, 5, 5, 8, 12" in private(hand) and hand.message["attachments"]
    assert [c["name"] for c in await club.suggest(club.ann, "move", "8")] == ["8 · A forward 8"]
    await club.press(club.ann, "8 · A", hand.message)
    assert "Red (ann) played **8**: A forward 8." in club.text
    await club.rig("8 5 5 12 3", red=["safe5", H, H], yellow=[40, S, S])
    await club.slash(club.ann, "pass", play="12")
    assert "Red (ann) discarded **12**." in club.text


async def test_a_refused_command_costs_no_cooldown(game):
    for _ in range(5):
        assert "No game has ended" in private(await game.slash(game.eve, "sorry replay"))
