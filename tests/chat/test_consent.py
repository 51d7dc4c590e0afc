"""Nobody is seated or pinged against their will."""

from bot.table.clock import MINUTE
from bot.table.state import Status
from tests.support.club import labels, private, with_verb
from tests.support.loopback.wire import text_of


def times_pinged(club, person):
    posts = [request["body"] for request in club.discord.requests if request["method"] == "POST"]
    return sum(f"<@{person['id']}>" in (body or {}).get("content", "") for body in posts)


async def test_a_rematch_waits_for_each_other_person(club):
    await club.begin(club.bob, club.cat)
    await club.hurry()
    await club.press(club.ann, "Rematch")
    assert "waits for their answer" in private(await club.slash(club.ann, "sorry start"))
    await club.press(club.bob, "Accept")
    await club.restart()
    assert (await club.table()).status is Status.LOBBY
    await club.press(club.cat, "Accept")
    table = await club.table()
    assert table.status is Status.PLAYING and len(table.users) == 3
    assert times_pinged(club, club.bob) == times_pinged(club, club.cat) == 1


async def test_a_rematch_against_computers_starts_at_once(club):
    await club.begin(computers=1)
    await club.hurry()
    await club.press(club.ann, "Rematch")
    assert (await club.table()).status is Status.PLAYING


async def pester(club):
    """Ann asks for a rematch and withdraws it, as often as she is let."""
    final = club.snapshot()
    for _ in range(10):
        await club.press(club.ann, "Rematch", final)
        if "Withdraw" in labels(club.board):
            await club.press(club.ann, "Withdraw")
        await club.wait(5)


async def test_asking_for_a_rematch_again_and_again_pings_once(club):
    await club.begin(club.bob)
    await club.hurry()
    await pester(club)
    assert times_pinged(club, club.bob) == 1


async def test_someone_who_takes_no_challenges_is_not_pinged_for_a_rematch(club):
    privacy = (await club.slash(club.bob, "sorry privacy")).message
    await club.use(club.bob, with_verb(privacy, "challenges")[0], privacy)
    await club.begin(club.bob)
    await club.hurry()
    await pester(club)
    assert times_pinged(club, club.bob) == 0 and (await club.table()).game is None


async def test_someone_who_is_removed_from_a_lobby_stays_out(club):
    await club.slash(club.ann, "sorry new")
    await club.press(club.bob, "Join")
    await club.choose(club.ann, "unseat", club.bob["id"])
    await club.press(club.bob, "Forget me", (await club.slash(club.bob, "sorry forget")).message)
    await club.restart()
    assert "no longer in this game" in private(await club.press(club.bob, "Join"))
    await club.slash(club.bob, "sorry join")
    await club.choose(club.bob, "colour", "blue")
    await club.press(club.bob, "Start")
    table = await club.table()
    assert table.status is Status.LOBBY and table.users == [int(club.ann["id"])]


async def test_being_forgotten_does_not_reset_the_limit_on_challenges(club):
    async def challenge(number):
        await club.wait(10)
        channel = club.discord.add_channel(club.guild)
        return await club.slash(club.ann, "sorry new", channel, opponent=club.discord.add_user(f"p{number}"))

    for number in range(5):
        assert "challenges" in text_of((await challenge(number)).message)
    await club.press(club.ann, "Forget me", (await club.slash(club.ann, "sorry forget")).message)
    assert club.ann["id"] not in await club.dump()
    assert "hour" in private(await challenge(5))


async def test_opening_tables_and_leaving_them_makes_few_threads_and_frees_them_soon(club):
    await club.begin(club.bob, pace="none")
    for number in range(12):
        await club.wait(15)
        if number == 3:
            await club.press(club.cat, "Forget me", (await club.slash(club.cat, "sorry forget")).message)
        offer = (await club.slash(club.cat, "sorry new")).message
        told = private(await club.press(club.cat, "Open another table", offer))
        if "is ready" in told:
            thread = next(thread for thread in club.discord.threads() if thread["id"] in told)
            await club.slash(club.cat, "sorry start", thread)
            await club.slash(club.cat, "sorry leave", thread)
    assert len(club.discord.threads()) == 5 and "as many tables" in told
    await club.wait(11 * MINUTE)
    assert await club.database.fetch("SELECT count(*) FROM games WHERE status = 'playing'") == [(1,)]
