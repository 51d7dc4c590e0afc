"""Reviews and stats in the real bot."""

import re
from collections import Counter

from bot.store import games
from engine.computer.judge import judge, view_at
from engine.records import read_record
from tests.support.club import Club, answer_to, labels, private, with_verb
from tests.support.learning import carelessly
from tests.support.loopback.wire import text_of
from tests.support.tour import review_of_a_long_choice


async def play(club, *others, **options):
    await club.wait(60)
    await club.begin(*others, **options)
    return (await club.tables.change(int(club.channel["id"]), None, carelessly)).table


async def answer(club, person, message, best):
    """Gives the game and the turn that were asked about."""
    control = with_verb(message, "retry", "repick")[0]
    game, turn = map(int, control["custom_id"].split(":")[2:4])
    rules = (await games.played_by(club.database, int(person["id"]), game)).rules
    choice = judge(view_at(rules, [each.move for each in await games.turns(club.database, game)], turn))
    index = choice.moves.index(choice.ranked[0 if best else -1])
    if "options" in control:
        await club.use(person, control, message, [control["options"][index]["value"]])
    else:
        await club.use(person, with_verb(message, "retry")[index], message)
    return game, turn


def faults(text):
    return {kind[:5].lower(): int(n) for n, kind in re.findall(r"(\d+) (blunder|mistake|inaccurac)", text)}


async def test_the_summary_the_log_and_the_review_count_alike(database_url):
    async with Club(database_url) as club:
        await play(club, level="expert")
        summary, log, marked = faults(club.text), (await club.press(club.eve, "Log")).message, Counter()
        while True:
            marked.update(kind[:5].lower() for kind in re.findall(r"\*\*(\w+)\*\* \(−", text_of(log)))
            if "Cards 1 to" in text_of(log):
                break
            await club.press(club.eve, "Previous", log)
        assert "only for the people who played" in private(await club.press(club.eve, "Review"))
        review, costs = (await club.press(club.ann, "Review")).message, []
        assert faults(text_of(review)) == summary == marked and marked.total() > 2
        while with_verb(review, "retry"):
            costs.append(float(re.search(r"\(−([\d.]+)\)", text_of(review))[1]))
            assert "💡" not in text_of(review) and review["attachments"]
            await answer(club, club.ann, review, best=True)
            assert re.search(r"Right!\n.*Best.*%.*\n.*In the game.*%.*\n💡", text_of(review))
            if "Next" in labels(review):
                await club.press(club.ann, "Next", review)
        assert costs == sorted(costs, reverse=True) and len(costs) == marked.total()
        await club.restart()
        assert "solved them all" in private(await club.slash(club.ann, "sorry review"))


async def test_a_review_works_in_a_dm_and_goes_on_to_what_is_unsolved_in_earlier_games(club):
    dm = club.discord.add_dm(club.ann)
    assert "no finished game" in private(await club.slash(club.ann, "sorry review", dm))
    first, second = await play(club, club.bob), await play(club, club.bob, ways=["quick"])
    await play(club, club.bob, ways=["points", "quick"])
    await club.begin(club.bob)
    review, asked = (await club.slash(club.ann, "sorry review", dm)).message, []
    assert "for points has no review" in text_of(review)
    while found := with_verb(review, "review"):
        await club.wait(1)
        review = answer_to(await club.use(club.ann, found[0], review))
        asked.append(await answer(club, club.ann, review, best=len(asked) != 1))
        assert ("Not the best" in text_of(review)) == (len(asked) == 2)
    assert list(dict.fromkeys(game for game, _ in asked)) == [second.id, first.id] and len(set(asked)) == len(asked)

    await club.press(club.bob, "Forget me", (await club.slash(club.bob, "sorry forget")).message)
    again = answer_to(
        await club.press(club.ann, "An earlier game", (await club.slash(club.ann, "sorry review")).message)
    )
    assert await answer(club, club.ann, again, best=True) == asked[1] and "That is all" in text_of(again)
    await club.press(club.ann, "Forget me", (await club.slash(club.ann, "sorry forget")).message)
    assert club.ann["id"] not in await club.dump()
    assert "only for the people" in private(
        await club.use(club.ann, with_verb(club.public[0], "review")[0], club.public[0])
    )


async def test_stats_show_the_record_the_grade_and_recent_games_in_a_dm(database_url):
    async with Club(database_url) as club:
        tables = [await play(club, level=level) for level in ("easy", "expert", "expert")]
        it = await club.slash(club.ann, "sorry stats", club.discord.add_dm(club.ann))
        won = sum(table.game.winner.text == "red" for table in tables[1:])
        assert f"Against expert: won {won} of 2" in private(it) and "Against normal" not in private(it)
        assert it.message["attachments"][0]["description"].count(",") == 3
        assert labels(it.message) == ["Review", "Replay", "Export"] * 3
        review, replay, export = with_verb(it.message, "review", "rerun", "record")[-3:]
        assert "Review" in private(await club.use(club.ann, review, it.message))
        (file,) = (await club.use(club.ann, export, it.message)).message["attachments"]
        assert len(read_record(club.discord.files[file["id"]].decode()).moves) == tables[0].history.turns
        if "postgres" not in database_url:
            assert "A replay of" in private(await club.use(club.ann, replay, it.message))
        others = await club.slash(club.sol, "sorry stats", player=club.ann)
        assert "Contra el nivel experto" in private(others) and not labels(others.message)


async def test_a_result_goes_out_though_its_recap_fails(club, monkeypatch, caplog):
    monkeypatch.setattr("engine.computer.recap.turning_point", None)
    await play(club, computers=1)
    assert "wins!" in club.text and "Luck" not in club.text and "TypeError" in caplog.text


async def test_the_last_game_is_the_last_to_end_however_long_ago_it_began(database_url, monkeypatch):
    monkeypatch.setattr("bot.features.learning.reviews.service.RECENT", 2)
    async with Club(database_url) as club:
        await club.begin(club.bob, pace="slow")
        await club.enter()
        slow, home, club.channel = await club.table(), club.channel, club.other_channel
        quick = [await play(club, ways=["quick"]) for _ in range(2)]
        club.channel = home
        await club.wait(3600)
        await club.press(club.bob, "Resign", (await club.slash(club.bob, "sorry resign")).message)
        ended, stats = int(club.now), (await club.slash(club.ann, "sorry stats")).message
        assert [int(c["custom_id"].split(":")[2]) for c in with_verb(stats, "record")] == [slow.id, quick[1].id]
        assert f"Your game <t:{ended}:R>" in private(await club.slash(club.ann, "sorry review"))


async def test_a_review_looks_past_any_number_of_games_with_nothing_to_solve(club, monkeypatch):
    monkeypatch.setattr("bot.features.learning.reviews.service.RECENT", 1)
    first = await play(club, club.bob)
    for _ in range(3):
        await play(club, club.bob, ways=["points", "quick"])
    (earlier,) = with_verb((await club.slash(club.ann, "sorry review")).message, "review")
    assert int(earlier["custom_id"].split(":")[2]) == first.id


async def test_every_play_of_a_long_choice_is_on_some_page_and_can_be_tried(club):
    question = answer_to(await review_of_a_long_choice(club))
    offered = []
    while True:
        (listing,) = with_verb(question, "repick")
        offered += [each["value"] for each in listing["options"]]
        if with_verb(question, "repage")[-1]["label"] != "Next":
            break
        await club.press(club.ann, "Next", question)
    assert listing["placeholder"] == f"Choose one of {len(set(offered))} plays" and len(offered) > 25
    await club.use(club.ann, listing, question, offered[-1:])
    assert "In the game" in text_of(question) and not with_verb(question, "repick")
