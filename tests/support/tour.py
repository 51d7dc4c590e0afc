"""A walk to the controls that chance seldom reaches. It presses those of a board, which would not stay on show."""

from tests.support.club import answer_to, labels, with_verb
from tests.support.learning import carelessly


async def tour(club, guest, forced_private):
    """Gives the interactions on the way, one by one, since some turn into the next."""
    d, ann, bob, mod = club.discord, club.ann, club.bob, club.mod

    async def follow(person, it, verb):
        return await club.use(person, with_verb(answer_to(it), verb)[-1], answer_to(it))

    club.channel = d.add_channel(club.guild)
    it = None
    while not (it and with_verb(answer_to(it), "repick")):  # a mistake that had too many plays for buttons
        await club.wait(60)
        await club.begin(rules="classic")
        await club.tables.change(int(club.channel["id"]), None, lambda table: carelessly(table, table.game.deck.seed))
        it = await club.slash(ann, "sorry review")
        while with_verb(answer_to(it), "retry") and not with_verb(answer_to(it), "repick"):
            club.now += 2
            if with_verb(answer_to(it := await follow(ann, it, "retry")), "review"):
                it = await follow(ann, it, "review")
    yield it
    yield await club.slash(ann, "sorry stats")

    await club.begin(bob)
    await club.enter()
    while "Preview" not in str(labels(club.board)):
        if not (await club.table()).open:
            await club.press(ann, "Rematch")
            await club.press(bob, "Accept")
        await club.tap(await club.mover())
    yield await club.press(await club.mover(), "Preview")
    yield await club.choose(bob, "pace", "slow")
    yield await club.press(ann, "Agree to the pace")
    yield (it := await club.slash(ann, "sorry end"))
    yield await follow(ann, it, "agree")

    club.channel = d.add_channel(club.guild)
    await club.begin(bob)
    await club.enter()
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

    club.channel = guest
    await club.slash(ann, "sorry new")
    await club.press(bob, "Join")
    await club.press(bob, "Start")
    yield (it := await club.press(bob, "Options"))
    yield await follow(bob, it, "help")
    yield await club.press(club.cat, "Draw")
    yield await follow(ann, await club.slash(ann, "sorry end"), "end")
    yield await club.press(bob, "New game")
    yield await club.slash(bob, "sorry new", forced_private)

    club.channel = d.add_channel(club.guild)
    yield await club.slash(mod, "sorry settings")
    yield (it := await club.slash(mod, "sorry leaderboard"))
    yield await club.use(mod, with_verb(it.message, "unrank")[0], it.message, [bob["id"]])
    it = await club.slash(mod, "sorry puzzle")
    while with_verb(answer_to(it), "solve"):
        it = await follow(mod, it, "solve")
    yield it
    yield (it := await club.slash(ann, "sorry tournament", pace="slow"))
    for person in (ann, bob, club.cat, mod):
        await follow(person, it, "enter")
    yield await follow(ann, it, "round")
