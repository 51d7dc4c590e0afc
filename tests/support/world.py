"""A little of everything that the bot stores, played in a Club."""

from bot.features.moderation import store as bars
from bot.features.standings import store as standings
from bot.services.privacy import HOUSEKEEPING
from bot.store import jobs
from bot.table.clock import MINUTE
from tests.support.club import answer_to
from tests.support.passing_time import wait_for_a_choice
from tests.support.puzzle import post_daily_in, solve
from tests.support.released import play_out
from tests.support.tournament import Night, answer_the_time_zone, open_season


async def _go_to_a_new_channel(club, guild):
    club.channel = club.discord.add_channel(guild)
    await club.discord.dispatch("CHANNEL_CREATE", club.channel, guild["id"])


async def _play_the_daily_puzzle(club, guild):
    await _go_to_a_new_channel(club, guild)
    await club.settled()
    await post_daily_in(club, club.channel)
    await club.press(club.mod, "Hints", (await club.slash(club.mod, "sorry settings")).message)
    result = (await club.slash(club.ann, "sorry puzzle")).message
    await club.press(club.ann, "Share", result)


async def _finish_games(club, guild):
    """One against the computer, which Ann reviews, and a rated one in which she and Bob bump each other."""
    await _go_to_a_new_channel(club, guild)
    await club.begin(level="easy", ways=["quick"])
    await club.hurry()
    await club.press(club.ann, "Review")
    await _go_to_a_new_channel(club, guild)
    await club.begin(club.bob)
    await club.hurry()


async def _leave_things_open(club, guild):
    """A game with a vote under way, a lobby, one in a thread, a withdrawn challenge and an unanswered one."""
    await _go_to_a_new_channel(club, guild)
    await club.begin(club.bob, pace="slow")
    await club.enter()
    await club.press(club.ann, "Ask", (await club.slash(club.ann, "sorry end")).message)
    await _go_to_a_new_channel(club, guild)
    await club.slash(club.cat, "sorry new", first=club.dan)
    await club.press(club.mod, "Open another table", (await club.slash(club.mod, "sorry new")).message)
    await _go_to_a_new_channel(club, guild)
    await club.slash(club.bob, "sorry new", opponent=club.discord.add_user(f"stranger{len(club.discord.users)}"))
    await club.slash(club.bob, "sorry leave")
    await club.slash(club.ann, "sorry new", opponent=club.discord.add_user(f"rival{len(club.discord.users)}"))


async def _hold_tournaments(club, guild):
    """One that has its champion, and one in its first round, with one of its two tables finished."""
    await _go_to_a_new_channel(club, guild)
    for rounds, people in ((1, 4), (2, 6)):
        night = Night(club)
        await club.slash(club.ann, "sorry tournament", rounds=rounds, pace="slow")
        for person in (club.ann, club.bob, club.cat, club.dan, club.eve, club.mod)[:people]:
            await night.press(person, "Join")
        await night.press(club.ann, "Start")
        await night.play(slice(1))
    (heat,) = (await night.event()).unfinished.values()
    club.channel = club.discord.channels[str(heat.thread)]
    await wait_for_a_choice(club)


async def _run_a_club(club, guild):
    """A closed season, a weekly sign-up from which Dan was removed, and Sol barred and off the leaderboard."""
    await _go_to_a_new_channel(club, guild)
    mod = club.mod
    await club.press(
        mod, "Close the season", (await club.press(mod, "Close the season", await open_season(club, mod))).message
    )
    asked = await club.slash(mod, "sorry tournament", starts="saturday 8pm", repeat="weekly", name="The club")
    await answer_the_time_zone(club, asked)
    night = Night(club)
    for person in (club.ann, club.dan):
        await night.press(person, "Join")
    await night.remove(mod, club.dan)
    await bars.add(club.database, int(guild["id"]), int(club.sol["id"]))
    await standings.unlist(club.database, int(guild["id"]), int(club.sol["id"]))


async def _have_an_outage(club, guild):
    for available in (False, True):
        await club.discord.set_available(guild, available)
        await club.settled()
        await club.wait(1)


async def finish_a_private_game(club, person):
    """Play the computer on a server that lacks the bot and shows its answers to one person. Return that channel."""
    place = club.discord.add_guest_place(person, server=True, forced_private=True)
    offer = answer_to(await club.slash(person, "sorry new", place, level="easy"))
    await club.press(person, "Play the computer", offer)
    ((channel, game),) = await club.database.fetch("SELECT channel, id FROM games ORDER BY id DESC LIMIT 1")
    await club.tables.change(channel, game, play_out)
    return place


async def play_a_world(club, *guilds):
    """Play the same on each of these servers, and a little outside them. It takes a few minutes of the Club's time."""
    await solve(club, club.ann, [True, False, True, True, True])
    await club.press(club.eve, "Challenges to me", (await club.slash(club.eve, "sorry privacy")).message)
    await finish_a_private_game(club, club.ann)
    for guild in guilds:
        for play in (_have_an_outage, _play_the_daily_puzzle, _finish_games, _leave_things_open, _hold_tournaments):
            await play(club, guild)
        await _run_a_club(club, guild)
    await club.wait(0)
    await jobs.note_failure(club.database, HOUSEKEEPING, 0, failures=1, now=club.now, wait=MINUTE)
