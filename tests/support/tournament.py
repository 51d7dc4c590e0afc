"""A tournament in a Club, run by its buttons."""

from bot.features.tournaments import store as tournaments
from tests.support.loopback.wire import text_of
from tests.support.passing_time import wait_for_a_choice
from tests.support.released import play_out


class Night:
    """Ann organises, and plays."""

    def __init__(self, club):
        self.club, self.d, self.parent = club, club.discord, club.channel

    async def open(self, count, **options):
        club = self.club
        self.message = (await club.slash(club.ann, "sorry tournament", **options)).message
        self.people = [club.ann, *(self.d.add_user(f"p{n}") for n in range(1, count))]
        club.people |= {int(person["id"]): person for person in self.people}
        for person in self.people:
            await self.press(person, "Join")
        return self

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

    async def event(self):
        ((number,),) = await self.club.database.fetch("SELECT max(id) FROM tournaments")
        return (await tournaments.find(self.club.database, number)).tournament

    async def play(self, heats=slice(None)):
        for heat in list((await self.event()).unfinished.values())[heats]:
            await self.club.tables.change(heat.thread, heat.game, play_out)
        await self.club.wait(0)

    async def give_red_the_lead(self):
        """At the only table, whose thread becomes the club's channel. A time limit would now crown a champion."""
        (self.club.channel,) = self.d.threads()
        while not all(player.entered for player in (await wait_for_a_choice(self.club)).players):
            await self.club.tap(await self.club.mover())
        waiting = ["start"] * 3
        await self.club.rig("7", red=["home", 20, "start"], blue=waiting, yellow=waiting, green=waiting)
