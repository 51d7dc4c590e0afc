"""What people are told of a result, before and after, is what happened."""

import json

from bot.chat.screens.public import scene_of
from bot.table.clock import DAY, MINUTE
from bot.table.state import Status
from bot.words.language import ENGLISH
from engine import Colour
from tests.support.club import Club, labels, private
from tests.support.learning import carelessly
from tests.support.loopback.wire import text_of
from tests.support.passing_time import wait_for_a_choice
from tests.support.positions import H, S
from tests.support.tournament import Night


async def resign(club, person):
    """Resign, and return the question that was asked first."""
    question = (await club.slash(person, "sorry resign")).message
    asked = text_of(question)
    await club.press(person, "Resign", question)
    return asked


async def stats(club, person):
    return private(await club.slash(person, "sorry stats"))


async def exported(club):
    (file,) = (await club.slash(club.eve, "sorry export")).message["attachments"]
    return json.loads(club.discord.files[file["id"]])


async def test_resigning_before_ones_first_play_has_one_outcome_and_the_question_states_it(club):
    await club.begin(club.bob)
    while await club.mover() is club.ann:
        await club.tap(club.ann)
    asked = await resign(club, club.bob)
    assert "not in your stats" in asked and "Nobody wins, and nobody takes a loss" in asked
    assert "bob resigned before playing" in text_of(club.public[-1]) and "wins" not in text_of(club.public[-1])
    for person in (club.ann, club.bob):
        told = await stats(club, person)
        assert "has not finished a game" in told and "Lost" not in told and "Won" not in told
    assert [each["outcome"] for each in (await exported(club))["result"]] == ["none", "none"]


async def test_at_a_tournaments_table_the_question_gives_the_cost_and_offers_to_leave(club):
    night = await Night(club).open(4, rounds=2, pace="live")
    await night.press(club.ann, "Start")
    (club.channel,) = club.discord.threads()
    mover = await club.mover()
    person = next(each for each in night.people if each is not mover)
    question = (await club.slash(person, "sorry resign")).message
    assert "last place here, and no points" in text_of(question)
    await club.press(person, "Resign and leave the tournament", question)
    await night.play()
    event = await night.event()
    score = event.heats[0].scores[event.heats[0].people.index(int(person["id"]))]
    assert (score.place, score.points) == (4, 0) and int(person["id"]) not in event.active


async def test_resigning_after_another_has_left_is_asked_with_the_place_that_it_takes(club):
    await club.begin(club.bob, club.cat)
    await club.enter()
    await club.slash(club.cat, "sorry leave")
    asked = await resign(club, club.bob)
    assert "place 2 of 3" in asked and "your loss" not in asked
    await club.press(club.ann, "Claim the win")
    assert "**Place 2 of 3** against ann and cat" in await stats(club, club.bob)


async def test_a_win_claimed_against_a_leaver_names_that_person(database_url):
    async with Club(database_url) as club:
        await club.begin(club.bob)
        await club.enter()
        await club.slash(club.bob, "sorry leave")
        await club.press(club.ann, "Claim the win")
        await club.restart()
        told = await stats(club, club.ann)
        assert "**Won** against bob" in told and "bob (left)" in club.text
        assert "computer" not in told + club.text and "🤖" not in told
        record = await exported(club)
        assert record["seats"]["yellow"] == {"computer": "normal"}, "which says who sits there now, as it always has"
        assert [(each["user"], each["outcome"]) for each in record["result"]] == [
            (club.ann["id"], "won"),
            (club.bob["id"], "lost"),
        ]


async def test_resigning_against_the_computer_is_an_ordinary_finished_game(club):
    await club.begin(computers=1)
    await club.hurry()
    await club.wait(MINUTE)
    await club.begin(computers=1, rules="classic")
    await club.enter()
    asked = await resign(club, club.ann)
    table = await club.table()
    assert "counts as your loss" in asked and table.status is Status.FINISHED and "Rematch" in labels(club.board)
    told = await stats(club, club.ann)
    assert "Games: 2" in told and told.count("** against computer") == 2
    assert (await exported(club))["game"] == str(table.id)
    assert f"A replay of {table.history.turns} card" in text_of((await club.slash(club.ann, "sorry replay")).message)


async def test_a_leavers_moves_stay_theirs_when_a_spectator_takes_the_seat(club):
    await club.begin(club.bob, club.cat)
    await club.enter()
    await club.rig("5", turn="yellow", red=[20, H, H], yellow=[40, H, H], blue=[S, S, S])
    await club.tap(club.bob)
    await club.slash(club.bob, "sorry leave")
    await club.slash(club.cat, "sorry leave")
    await club.slash(club.eve, "sorry join")
    await club.slash(club.dan, "sorry join")
    await club.restart()
    await club.slash(club.eve, "sorry board")
    assert "Yellow (bob) drew **5**" in club.text and "(eve)" not in club.text and "(dan)" not in club.text


async def test_a_leaver_may_ask_for_a_rematch_unless_someone_took_their_seat(club):
    await club.begin(club.bob, club.cat)
    await club.enter()
    for person in (club.bob, club.cat):
        await club.slash(person, "sorry leave")
    await club.slash(club.eve, "sorry join")
    assert (await club.table()).player(int(club.eve["id"])).colour is Colour.BLUE, "which was Cat's"
    await club.hurry()
    refused = private(await club.press(club.cat, "Rematch"))
    assert "seat" in refused and "people who played" not in refused
    await club.press(club.bob, "Rematch")
    assert (await club.table()).users == [int(club.bob["id"])]


async def test_the_picture_and_the_text_say_why_a_colour_that_is_not_home_wins(club):
    await club.begin(club.bob)
    await club.enter()
    await club.slash(club.ann, "sorry leave")
    await club.rig("1", turn="red", red=["safe5", H, H], yellow=[S, S, S])
    await club.wait(5)
    assert "Yellow (bob) wins!" in club.text and "a colour whose player is out cannot win" in club.text
    assert scene_of(ENGLISH, await club.table()).reason == "Red dropped out"


async def test_a_nickname_changed_during_a_tournament_stays_changed(club):
    night = await Night(club).open(4, rounds=2, pace="live")
    await night.press(club.ann, "Start")
    club.discord.users[club.ann["id"]]["nick"] = "Queenie"
    await club.slash(club.ann, "sorry help")
    await night.play()
    await club.restart()
    await club.wait(2 * MINUTE)
    assert (await night.event()).round == 2
    board = "\n".join(text_of(club.discord.messages(thread)[-2:][0]) for thread in club.discord.threads())
    (heat,) = (await night.event()).unfinished.values()
    await club.tables.change(heat.thread, heat.game, carelessly)
    await club.wait(0)
    for text in (board, night.channel_text, private(await club.slash(club.eve, "sorry leaderboard"))):
        assert "Queenie" in text and " ann" not in text, text


async def test_winning_one_table_and_ending_early_gives_no_title(club):
    night = await Night(club).open(12, rounds=1)
    await night.press(club.ann, "Start")
    await night.play(slice(1))
    assert "You have played in this tournament" in private(await night.press(club.ann, "End early"))
    question = (await night.press(club.mod, "End early")).message
    assert "no champion" in text_of(question)
    await club.press(club.mod, "End the tournament", question)
    await club.wait(0)
    assert (await night.event()).champion is None and "is the champion" not in night.channel_text


async def test_a_table_whose_players_all_went_away_has_no_result(club):
    night = await Night(club).open(4, rounds=1, pace="live")
    await night.press(club.ann, "Start")
    (club.channel,) = club.discord.threads()
    while not all(player.entered for player in (await wait_for_a_choice(club)).players):
        await club.tap(await club.mover())
    while (await club.table()).open:
        await club.wait(3 * MINUTE)
    await club.wait(DAY)
    assert "Everyone went away" in text_of(club.public[-1]) and (await night.event()).champion is None
    assert await club.database.fetch("SELECT * FROM players") == []
