"""Make the manual's screenshots: `python -m tests.support.manual_pictures docs/images`.

The real bot plays against the loopback Discord, and the demo's page shows its messages at the width of a phone.
"""

import asyncio
import itertools
import json
import random
import re
import shutil
import sys
from datetime import UTC, datetime
from io import BytesIO
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

import discord
import simcord
from PIL import Image
from playwright.async_api import async_playwright

from bot.table.state import Need
from tests.support.browser import OFFLINE
from tests.support.club import Club, has_recap
from tests.support.inbox import inbox
from tests.support.loopback.wire import V2, clone, walk
from tests.support.luck import seeded_methods
from tests.support.tournament import Night

SEED = "manual"


def is_a_good_example(table):
    """A game that is well under way, in which Red has a few plays, and one of them bumps."""
    if table.history.turns < 30 or table.need is not Need.PLAY or table.history.tips:
        return False
    moves = table.started.moves()
    return 2 <= len(moves) <= 3 and any(move.bumped for move in moves)


def kept(club, message):
    """A message as it is now, with its files, which the loopback drops once it is edited."""
    return clone(message) | {"_files": [club.discord.files[file["id"]] for file in message["attachments"]]}


async def first_game(club, shots):
    await club.slash(club.ann, "sorry new", colour="red", computers=1)
    await club.press(club.bob, "Join")
    shots["lobby"] = kept(club, club.board)
    await club.press(club.ann, "Rated", (await club.press(club.ann, "Options")).message)
    await club.press(club.ann, "Add computer")
    await club.press(club.ann, "Start")
    while (table := await club.table()).open:
        if "turn" not in shots and is_a_good_example(table):
            shots["turn"] = kept(club, club.board)
        await (club.tap(club.people[table.awaited]) if table.awaited else club.wait(1))
    while not has_recap(club.board):
        await club.wait(2)
    shots["result"] = kept(club, club.board)


async def game_night(club, shots):
    club.channel = club.discord.add_channel(club.guild)
    night = await Night(club).open(0, name="Friday club")
    for number in range(1, 8):
        person = club.discord.add_user(f"Player {number}")
        await night.press(person, "Join")
    await night.press(club.ann, "Start")
    await night.play()
    await night.press(club.ann, "Next round now")
    await night.play(slice(1))
    shots["night"] = kept(club, night.message)


async def waiting_games(club, shots):
    for opponent in (club.bob, club.cat):
        club.channel = club.discord.add_channel(club.guild)
        await club.discord.dispatch("CHANNEL_CREATE", club.channel, club.guild["id"])
        await club.begin(opponent, pace="slow")
        while (table := await club.table()).history.turns < 20 or table.awaited != int(club.ann["id"]):
            await club.tap(club.people[table.awaited])
    shots["inbox"] = kept(club, await inbox(club))


async def play():
    """Gives the messages by their pictures' names."""
    shots = {}
    with TemporaryDirectory() as scratch:
        club = Club(f"{scratch}/sorry.db", real_judge=True)
        for number, person in enumerate((club.ann, club.bob, club.cat), 1):
            person["username"] = f"Player {number}"
        async with club:
            await first_game(club, shots)
            await waiting_games(club, shots)
            await game_night(club, shots)
    return shots


async def post(bot, channel, message):
    """Send a message of the loopback's again, to simcord."""
    names = {file["url"]: file["filename"] for file in message["attachments"]}
    for item in (item for part in walk(message["components"]) for item in part.get("items", ())):
        item["media"] = {"url": "attachment://" + names[item["media"]["url"]]}
    files = [discord.File(BytesIO(data), name) for data, name in zip(message["_files"], names.values(), strict=True)]
    body = {
        "flags": V2,
        "components": message["components"],
        "attachments": [file.to_dict(n) for n, file in enumerate(files)],
    }
    form = [{"name": "payload_json", "value": json.dumps(body)}]
    form += [{"name": f"files[{n}]", "value": file.fp, "filename": file.filename} for n, file in enumerate(files)]
    route = discord.http.Route("POST", "/channels/{channel_id}/messages", channel_id=channel.id)
    await bot.http.request(route, files=files, form=form)


async def photograph(shots, folder):
    bot = discord.Client(intents=discord.Intents.default())
    async with simcord.run(bot) as env, async_playwright() as driver:
        env.backend.bot_user.name = "sorrybot"
        server = env.create_guild("Game night")
        viewer = server.add_member(env.create_user("Player 1"))
        # Discord shows a link to a channel or a message by the channel's name, and this page only a mention of its own.
        for name, stem, link in (("night", "table", r"<#\d+>"), ("inbox", "games", r"https://\S+")):
            mentions = (f"<#{server.create_text_channel(f'{stem}-{number}').id}>" for number in itertools.count(1))
            for part in (part for part in walk(shots[name]["components"]) if "content" in part):
                part["content"] = re.sub(link, lambda _link, mentions=mentions: next(mentions), part["content"])
        browser = await driver.chromium.launch(executable_path=shutil.which("chromium"), args=OFFLINE)
        for name, message in shots.items():
            channel = server.create_text_channel(name)
            await post(bot, channel, message)
            shown_at = datetime.fromtimestamp(message["_at"], UTC)
            async with env.preview(channel, viewers=[viewer], layout="channel", presentation_time=shown_at) as preview:
                page = await browser.new_page(viewport={"width": 390, "height": 1400}, device_scale_factor=2)
                await page.goto(preview.url)
                article = page.locator("#channel-message-list").get_by_role("article").last
                await article.get_by_role("button").last.wait_for()
                await page.wait_for_timeout(2000)  # for its images
                picture = Image.open(BytesIO(await article.screenshot())).convert("RGB")
                picture.quantize(method=Image.Quantize.FASTOCTREE).save(folder / f"{name}.png", optimize=True)


async def main(folder):
    with mock.patch.multiple(random.SystemRandom, **seeded_methods(SEED)):
        shots = await play()
    await photograph(shots, folder)


if __name__ == "__main__":
    asyncio.run(main(Path(sys.argv[1])))
