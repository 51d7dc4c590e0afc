"""A tournament in a Club, run by its buttons."""

import re

from bot.features.tournaments import store as tournaments
from tests.support.club import answer_to, with_verb
from tests.support.loopback.wire import text_of
from tests.support.passing_time import wait_for_a_choice
from tests.support.released import play_out


async def answer_the_time_zone(club, asked, offset=-300, zone="America/New_York"):
    clock = with_verb(answer_to(asked), "eventclock", "zoneclock")[offset >= 0]
    cities = answer_to(await club.use(asked.user, clock, answer_to(asked), [str(offset)]))
    (menu,) = with_verb(cities, "eventcity", "zonecity")
    assert zone in [option["value"] for option in menu["options"]]
    return await club.use(asked.user, menu, cities, [zone])


async def open_season(club, person):
    return (await club.press(person, "Season", (await club.slash(person, "sorry leaderboard")).message)).message


async def season_table(club, label=None):
    """Each name with its points, on the first page of the open season or of the one with this button."""
    page = await open_season(club, club.mod)
    if label:
        page = (await club.press(club.mod, label, page)).message
    return {name: int(points) for name, points in re.findall(r"` (\w+) · \*\*(\d+)", text_of(page))}


class Night:
    """Ann organises, and plays."""

    def __init__(self, club):
        self.club, self.d, self.parent = club, club.discord, club.channel
        self._last_seen = None

    async def open(self, count, **options):
        self._last_seen = (await self.club.slash(self.club.ann, "sorry tournament", **options)).message
        await self.sign_up(count)
        return self

    async def sign_up(self, count):
        self.people = [self.club.ann, *(self.d.add_user(f"p{n}") for n in range(1, count))][:count]
        self.club.people |= {int(person["id"]): person for person in self.people}
        for person in self.people:
            await self.press(person, "Join")

    @property
    def message(self):
        """The newest tournament message that has buttons, wherever it has moved to, or else the last one seen."""
        shown = [m for m in self.d.messages(self.parent) if with_verb(m, "enter", "standings")]
        self._last_seen = shown[-1] if shown else self._last_seen
        return self._last_seen

    async def manage(self, person, label):
        """Press a button of the organiser's panel, and return what that turns into."""
        return answer_to(await self.club.press(person, label, answer_to(await self.press(person, "Manage"))))

    async def remove(self, organiser, person):
        panel = answer_to(await self.press(organiser, "Manage"))
        question = await self.club.choose(organiser, "pickentrant", person["id"], message=panel)
        await self.club.press(organiser, "Remove them", question.message)

    async def press(self, person, label):
        it = await self.club.press(person, label, self.message)
        await self.club.wait(0)
        return it

    @property
    def text(self):
        return text_of(self.message)

    @property
    def channel_text(self):
        """All that the tournament's channel shows, which holds its message even once that has been posted afresh."""
        return "\n".join(text_of(message) for message in self.d.messages(self.parent))

    async def event(self, number=None):
        ((newest,),) = await self.club.database.fetch("SELECT max(id) FROM tournaments")
        return (await tournaments.find(self.club.database, number or newest)).tournament

    async def play(self, heats=slice(None), how=play_out):
        for heat in list((await self.event()).unfinished.values())[heats]:
            await self.club.tables.change(heat.thread, heat.game, how)
        await self.club.wait(0)

    async def give_red_the_lead(self):
        """At the only table, whose thread becomes the club's channel. A time limit would now crown a champion."""
        (self.club.channel,) = self.d.threads()
        while not all(player.entered for player in (await wait_for_a_choice(self.club)).players):
            await self.club.tap(await self.club.mover())
        waiting = ["start"] * 3
        await self.club.rig("7", red=["home", 20, "start"], blue=waiting, yellow=waiting, green=waiting)
