"""The daily puzzle in a Club: answering it, and asking for its post."""

from engine.computer.puzzles import judge_puzzle
from tests.support.club import answer_to, with_verb
from tests.support.learning import set_puzzles, some_puzzles


async def tap(club, person, message, right):
    number = int(with_verb(message, "solve")[0]["custom_id"].split(":")[4])
    choice = judge_puzzle(some_puzzles()[number])
    index = choice.moves.index(choice.ranked[0 if right else 1])
    return await club.use(person, with_verb(message, "solve")[index], message)


async def solve(club, person, marks=(True,) * 5, channel=None):
    await set_puzzles(club)
    message = (await club.slash(person, "sorry puzzle", channel)).message
    for right in marks:
        message = answer_to(await tap(club, person, message, right))
    return message


async def post_daily_in(club, *channels):
    panel = (await club.slash(club.mod, "sorry settings")).message
    it = await club.choose(club.mod, "daily", *(channel["id"] for channel in channels), message=panel)
    await club.wait(0)
    return it
