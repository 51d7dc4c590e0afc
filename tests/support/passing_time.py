"""Ways to let a Club's time pass, other than the single jump of `Club.wait`."""

import asyncio
from contextlib import asynccontextmanager


async def wait_in_steps(club, seconds, step):
    """Each step is a chance for the bot to try again, where one jump would give it only one."""
    for _ in range(seconds // step):
        await club.wait(step)


async def wait_for(club, condition, at_most, step=1):
    """Stop as soon as the condition holds. The caller asserts it, so that a failure names the fact."""
    for _ in range(at_most // step):
        if condition():
            return
        await club.wait(step)


async def wait_for_a_choice(club):
    """Let forced cards play themselves until a person's clock starts. Gives the table as it is then."""
    while not (table := await club.table()).awaited:
        await club.wait(1)
    return table


async def serve_once(club, after):
    """Move the clock and serve what is due one time, whether or not it then stays due."""
    club.now += after
    await club.bot.schedule.tick()


@asynccontextmanager
async def loop_running(club):
    """Run the bot's own loop, which starts new work while slow work is still in hand."""
    loop = asyncio.create_task(club.bot.schedule.run())
    try:
        yield
    finally:
        club.discord.recover()  # or stopping would wait for every retry
        club.bot.schedule.stop()
        await loop
