"""Reviews and stats in the real bot."""

import re
from collections import Counter

from bot.features.learning.reviews.screens import RETRY_SCOPE
from bot.store import games
from engine.computer.judge import judge, view_at
from engine.notation import move_code
from engine.records import read_record
from tests.support.club import Club, answer_to, has_recap, labels, private, with_verb
from tests.support.learning import carelessly
from tests.support.loopback.wire import text_of
from tests.support.tour import review_of_a_long_choice


async def play(club, *others, **options):
    await club.wait(60)
    await club.begin(*others, **options)
    return (await club.tables.change(int(club.channel["id"]), None, carelessly)).table


async def answer(club, person, message, best):
    """Gives the game and the turn that were asked about."""
    game, turn = map(int, with_verb(message, "retry")[0]["custom_id"].split(":")[2:4])
    rules = (await games.played_by(club.database, int(person["id"]), game)).rules
    choice = judge(view_at(rules, [each.move for each in await games.turns(club.database, game)], turn))
    wanted = choice.ranked[0 if best else -1]
    while not (found := [c for c in with_verb(message, "retry") if c["custom_id"].endswith(f":{move_code(wanted)}")]):
        if menus := with_verb(message, "repick"):
            await club.use(person, menus[0], message, [move_code(wanted)])
            return game, turn
        parts = [c for c in with_verb(message, "rescope") if c["label"].endswith("…")]
        scopes = (RETRY_SCOPE.read(c["custom_id"].split(":")[3:])[1] for c in parts)
        await club.use(person, next(c for c, scope in zip(parts, scopes, strict=True) if scope.holds(wanted)), message)
    await club.use(person, found[0], message)
    return game, turn


def faults(text):
    return {kind[:5].lower(): int(n) for n, kind in re.findall(r"(\d+) (blunder|mistake|inaccurac)", text)}


async def test_the_summary_the_log_and_the_review_count_alike(database_url):
    async with Club(database_url) as club:
        await play(club, club.bob)
        summary = faults(club.text.partition("🔴 ann: **")[2].partition("\n")[0])
        log, marked = (await club.press(club.eve, "Log")).message, Counter()
        while True:
            marked.update(kind[:5].lower() for kind in re.findall(r"` 🔴 .*\*\*(\w+)\*\* \(−", text_of(log)))
            if "Cards 1 to" in text_of(log):
                break
            await club.press(club.eve, "Previous", log)
        assert "only for the people who played" in private(await club.press(club.eve, "Review"))
        review, costs = (await club.press(club.ann, "Review")).message, []
        assert faults(text_of(review)) == summary == marked and marked.total() > 1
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
        assert it.message["attachments"][0]["description"].count(",") == 2
        assert labels(it.message) == ["Game 1", "Game 2", "Game 3"]
        it = await club.press(club.ann, "Game 3", it.message)
        review, replay, export = with_verb(it.message, "review", "rerun", "record")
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
    assert "wins!" in club.text and not has_recap(club.board) and "TypeError" in caplog.text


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
        assert [int(c["custom_id"].split(":")[2]) for c in with_verb(stats, "owngame")] == [
            slow.id,
            quick[1].id,
            quick[0].id,
        ]
        assert f"Your game <t:{ended}:R>" in private(await club.slash(club.ann, "sorry review"))


async def test_a_review_looks_past_any_number_of_games_with_nothing_to_solve(club, monkeypatch):
    monkeypatch.setattr("bot.features.learning.reviews.service.RECENT", 1)
    first = await play(club, club.bob)
    for _ in range(3):
        await play(club, club.bob, ways=["points", "quick"])
    (earlier,) = with_verb((await club.slash(club.ann, "sorry review")).message, "review")
    assert int(earlier["custom_id"].split(":")[2]) == first.id


async def test_a_long_choice_is_tried_in_the_same_taps_as_at_the_table_and_reads_as_text(club):
    question = answer_to(await review_of_a_long_choice(club))
    while not any(re.search(r"[A-D] \d, \w+ [A-D] \d", label) for label in labels(question)):
        await club.press(club.ann, next(label for label in labels(question) if "Split: " in label), question)
    await club.press(club.ann, "Board as text", question)
    assert "from Home" in text_of(question)
    await club.use(club.ann, with_verb(question, "retry")[0], question)
    assert "In the game" in text_of(question)
