"""A walk to the controls that chance seldom reaches. It presses those of a board, which would not stay on show."""

from functools import partial

from bot.features.learning.puzzles import store as puzzles
from bot.features.learning.puzzles.days import day_of
from bot.features.standings import store as standings
from bot.store import games
from bot.table.clock import HOUR, MINUTE
from engine.computer.players import Level
from tests.support.club import answer_to, with_verb
from tests.support.learning import carelessly, some_puzzles
from tests.support.puzzle import post_daily_in
from tests.support.tournament import Night

MANY_TARGETS = {"red": [5, 30, "start"], "blue": [20, 22, 27], "yellow": [35, 37, 44], "green": [50, 52, 57]}


async def review_of_a_long_choice(club):
    """Ann plays a game, and gives up on her mistakes until she is asked about one that takes two taps."""
    for seed in range(8, 30):
        await club.wait(60)
        await club.begin(rules="classic", computers=3, ways=("teams",))
        await club.tables.change(int(club.channel["id"]), None, partial(carelessly, seed=str(seed)))
        it = await club.slash(club.ann, "sorry review")
        while onward := with_verb(answer_to(it), "retry", "review"):
            if len(with_verb(answer_to(it), "rescope")) > 1:
                return it
            club.now += 2
            it = await club.use(club.ann, onward[-1], answer_to(it))
    raise AssertionError("no mistake took two taps")


async def tour(club, guest, forced_private):
    """Gives the interactions on the way, one by one, since some turn into the next."""
    d, ann, bob, mod = club.discord, club.ann, club.bob, club.mod

    async def follow(person, it, verb):
        control = with_verb(answer_to(it), verb)[-1]
        values = [control["options"][0]["value"]] if "options" in control else None
        return await club.use(person, control, answer_to(it), values)

    club.channel = d.add_channel(club.guild)
    yield (it := await review_of_a_long_choice(club))
    yield (it := await club.use(ann, with_verb(answer_to(it), "rescope")[0], answer_to(it)))
    yield (it := await follow(ann, it, "rescope"))
    review = answer_to(it)
    made = with_verb(review, "retry")[0]["custom_id"].split(":")  # a menu takes more plays than a short game offers
    picked = {"type": 3, "custom_id": f"sorry:repick:{made[2]}:{made[3]}:0"}
    yield await club.use(ann, picked, review | {"components": [{"type": 1, "components": [picked]}]}, [made[4]])
    yield (it := await club.slash(ann, "sorry stats"))
    yield await follow(ann, it, "owngame")
    yield await follow(ann, await club.slash(ann, "sorry help"), "commands")
    async with club.database.transaction() as sql:
        for _win in range(40):
            await standings.add_versus(sql, 0, int(ann["id"]), Level.NORMAL, won=True)
    for label in ("Rematch", "Try the expert"):
        yield await club.press(ann, label)
        await club.hurry()
    yield await club.press(ann, "Other options")
    await club.slash(ann, "sorry leave")

    await club.begin(bob)
    await club.enter()
    while not with_verb(club.board, "menu"):
        if not (await club.table()).open:
            await club.press(ann, "Rematch")
            await club.press(bob, "Accept")
        await club.tap(await club.mover())
    yield await club.use(await club.mover(), with_verb(club.board, "menu")[-1])
    yield await club.choose(bob, "pace", "slow")
    yield await club.press(ann, "Agree to the pace")
    yield (it := await club.slash(ann, "sorry end"))
    yield await follow(ann, it, "agree")

    club.channel = d.add_channel(club.guild)
    await club.begin(bob)
    await club.enter()
    while (await club.table()).attended:
        await club.wait(3 * MINUTE)
    for person in (ann, bob):
        if not (await club.table()).seat_of(int(person["id"])).present:
            yield await club.use(person, with_verb(club.board, "back")[0])
    yield await club.slash(bob, "sorry leave")
    yield await club.press(ann, "Claim the win")

    club.channel = d.add_channel(club.guild)
    yield await club.slash(ann, "sorry new")
    await club.press(bob, "Join")
    yield await club.press(ann, "Options")
    await club.slash(bob, "sorry leave")
    await club.press(ann, "Start")
    await club.slash(ann, "sorry leave")
    yield await club.slash(bob, "sorry new")

    dan = club.dan
    for pace, card in (("live", ""), ("slow", "sorry")):
        club.channel = d.add_channel(club.guild)
        await club.slash(dan, "sorry new", colour="red", pace=pace, opponent=d.bot, computers=3)
        if card:
            await club.rig(card, **MANY_TARGETS)
    yield (it := await club.slash(dan, "sorry games"))
    for verb in ("skip", "inmenu", "inpeek", "inplay", "indraw"):
        control = with_verb(answer_to(it), verb)[0]
        values = [control["options"][0]["value"]] if "options" in control else None
        yield (it := await club.use(dan, control, answer_to(it), values))
    await club.rig("sorry", **MANY_TARGETS)
    yield await club.choose(dan, "pick", with_verb(club.board, "pick")[0]["options"][0]["value"])
    await club.rig("sorry", **MANY_TARGETS)
    yield (it := await club.slash(dan, "draw", d.add_channel(club.guild)))
    yield (it := await follow(dan, it, "inbox"))
    if not with_verb(answer_to(it), "inpick"):
        it = await follow(dan, it, "skip")
    (control,) = with_verb(answer_to(it), "inpick")
    yield await club.use(dan, control, answer_to(it), [control["options"][0]["value"]])
    await games.delete(club.database, (await club.table()).id)  # a rigged game has no legal record

    club.channel = guest
    await club.slash(ann, "sorry new")
    await club.press(bob, "Join")
    await club.press(bob, "Start")
    yield (it := await club.press(bob, "Options"))
    yield await follow(bob, it, "help")
    yield await club.press(club.cat, "Draw a card")
    waiting = bob if await club.mover() is ann else ann
    yield (it := await club.press(waiting, "Play for them"))
    yield await follow(waiting, it, "nudge")
    yield await follow(ann, await club.slash(ann, "sorry end"), "end")
    yield await club.press(bob, "New game")
    yield await club.slash(bob, "sorry new", forced_private)

    club.channel = d.add_channel(club.guild)
    yield await club.slash(mod, "sorry settings")
    yield (it := await club.slash(mod, "sorry leaderboard"))
    yield await club.use(mod, with_verb(it.message, "unrank")[0], it.message, [bob["id"]])
    await d.dispatch("CHANNEL_CREATE", club.channel, club.guild["id"])
    await club.settled()
    yield await post_daily_in(club, club.channel)
    await puzzles.add_day(club.database, day_of(club.now) - 3, some_puzzles())
    yield (it := await follow(mod, await club.slash(mod, "sorry puzzle"), "puzzletext"))
    while with_verb(answer_to(it), "solve"):
        it = await follow(mod, it, "solve")
    yield it
    yield await follow(mod, it, "more")
    yield (it := await club.slash(ann, "sorry tournament", pace="slow"))
    for person in (ann, bob, club.cat, mod):
        await follow(person, it, "enter")
    yield await follow(ann, it, "round")
    async for it in tour_of_the_club(club, follow):
        yield it
    yield await follow(mod, await club.slash(mod, "sorry settings"), "dailyhour")


async def tour_of_the_club(club, follow):
    """The calendar, an organiser's panel, a season, and an admin's lists of people."""
    mod = club.mod
    club.channel = club.discord.add_channel(club.guild)
    night = Night(club)
    await club.slash(club.ann, "sorry tournament")
    await club.wait(HOUR)
    it = await club.slash(mod, "sorry tournament", starts="tomorrow at 8", repeat="weekly", rounds=2)
    for verb in ("supplant", "eventclock", "eventcity", "startat"):
        yield (it := await follow(mod, it, verb))
    for verbs in (("skipweek", "skipweek"), ("stopweekly", "stopweekly"), ("pickentrant", "dismiss")):
        await night.press(club.dan, "Join")
        yield (it := await night.press(mod, "Manage"))
        for verb in verbs:
            yield (it := await follow(mod, it, verb))
        await club.wait(0)
    await club.press(mod, "End the tournament", (await night.press(mod, "End early")).message)
    await club.slash(mod, "sorry tournament", rounds=2)
    for person in (club.ann, club.bob, club.cat, mod):
        await night.press(person, "Join")
    await night.press(mod, "Start")
    yield await follow(mod, await night.press(mod, "Manage"), "hold")
    thread = club.discord.channels[str((await night.event()).heats[0].thread)]
    yield await follow(club.cat, await club.slash(club.cat, "sorry resign", thread), "quit")
    await night.play()
    await night.press(mod, "Next round now")
    await night.play()
    for command, verbs in (
        ("sorry leaderboard", ("season", "postseason")),
        ("sorry leaderboard", ("season", "closeseason", "closeseason")),
        ("sorry leaderboard", ("unrank", "unrate", "unlisted", "relist")),
        ("sorry settings", ("zone", "zoneclock", "zonecity", "bars")),
    ):
        it = await club.slash(mod, command)
        for verb in verbs:
            yield (it := await follow(mod, it, verb))
    yield (it := await club.choose(mod, "pickbar", club.dan["id"], message=answer_to(it)))
    for verb in ("bar", "unbar"):
        yield (it := await follow(mod, it, verb))
