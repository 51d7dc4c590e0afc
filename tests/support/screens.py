"""Print the bot's screens in one language, from real games: `python -m tests.support.screens fr [FOLDER]`.

With a folder, the pictures are saved there.
"""

import asyncio
import re
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.club import Club
from tests.support.learning import set_puzzles
from tests.support.reading import all_that_is_read, locale_of
from tests.support.tour import tour


async def play_a_game(club):
    club.channel = club.discord.add_channel(club.guild)
    await club.begin(club.bob, club.cat, club.dan)
    while (table := await club.table()).open:
        await (club.tap(club.people[table.awaited]) if table.awaited else club.wait(1))
    for command in ("stats", "leaderboard", "review", "rules", "privacy", "games"):
        await club.slash(club.ann, f"sorry {command}")
    for label in ("Details", "Log"):
        await club.press(club.ann, label)


async def print_screens(code, folder):
    with TemporaryDirectory() as scratch:
        club = Club(f"{scratch}/sorry.db")
        d = club.discord
        for user in d.users.values():
            user["locale"] = locale_of(code)
        d.users[club.mod["id"]]["permissions"] = 1 << 3
        guests = [
            d.add_guest_place(club.ann, club.bob, club.cat),
            d.add_guest_place(club.bob, server=True, forced_private=True),
        ]
        apply = d._apply
        seen = set()

        def show(message, *arguments):
            result = apply(message, *arguments)
            text = all_that_is_read(message)
            shapes = {re.sub(r"\d+|\b[A-D]\b|ann|bob|cat|dan", "", line) for line in text.splitlines()}
            if len(shapes - seen) > 1 or len(shapes) == len(shapes - seen) > 0:
                seen.update(shapes)
                print(text, end="\n\n————\n\n")
                for file in message["attachments"] if folder else ():
                    (folder / f"{len(seen)}-{file['filename']}").write_bytes(d.files[file["id"]])
            return result

        d._apply = show
        async with club:
            await set_puzzles(club)
            async for _interaction in tour(club, *guests):
                pass
            await play_a_game(club)


if __name__ == "__main__":
    asyncio.run(print_screens(sys.argv[1], Path(sys.argv[2]) if sys.argv[2:] else None))
