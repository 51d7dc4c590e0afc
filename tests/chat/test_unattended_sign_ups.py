"""A sign-up whose organiser has gone quiet can be started or replaced, so that nobody can hold a channel with one."""

from bot.features.tournaments.state import Stage
from bot.table.clock import DAY, HOUR, MINUTE
from tests.support.club import answer_to, labels, private
from tests.support.loopback.wire import text_of
from tests.support.tournament import Night


async def test_once_the_organiser_has_been_quiet_for_an_hour_an_entrant_starts_it(club):
    night = await Night(club).open(4)
    await club.wait(50 * MINUTE)
    await night.press(club.ann, "Manage")
    await club.wait(50 * MINUTE)
    await club.restart(after=DAY)
    await club.wait(0)
    assert "Only the organiser" in private(await night.press(night.people[1], "Start"))
    await club.wait(21 * MINUTE)
    assert "Only the organiser" in private(await night.press(club.eve, "Start"))
    await night.press(night.people[1], "Start")
    assert (await night.event()).stage is Stage.ROUND


async def test_a_quiet_sign_up_can_be_replaced_unless_its_organiser_is_back(club):
    night = await Night(club).open(2)
    assert not (await club.slash(club.bob, "sorry tournament")).followups
    await club.wait(HOUR)
    offer = answer_to(await club.slash(club.bob, "sorry tournament", name="Mine"))
    await night.press(club.ann, "Leave")
    assert "stays" in private(await club.press(club.bob, "Replace it", offer))
    await club.wait(HOUR)
    await club.press(club.bob, "Replace it", answer_to(await club.slash(club.bob, "sorry tournament", name="Mine")))
    replaced, new = club.public
    assert "gone quiet" in text_of(replaced)
    assert "Mine" in text_of(new)


async def test_a_member_cannot_hold_a_channel_with_a_far_off_time(club):
    assert "Manage Events" in private(await club.slash(club.ann, "sorry tournament", starts="in 9 days"))
    await Night(club).open(3, starts="in 7 days")
    await club.slash(club.mod, "sorry tournament", club.other_channel, starts="in 50 days")
    await club.wait(DAY)
    assert labels(answer_to(await club.slash(club.bob, "sorry tournament"))) == ["Replace it"]
    assert not (await club.slash(club.bob, "sorry tournament", club.other_channel)).followups


async def test_leaving_it_short_of_people_does_not_let_one_replace_it_at_once(club):
    night = await Night(club).open(4, starts="in 3 days")
    await club.wait(2 * DAY)
    await night.press(night.people[3], "Leave")
    assert not (await night.event()).is_unattended(club.now + DAY - 1)
    assert (await night.event()).is_unattended(club.now + DAY)
