"""The peer for whole turns: a bot that only answers each press with a ready-made image."""

import os
from io import BytesIO
from pathlib import Path

import discord

IMAGE = Path("ready.png").read_bytes()
client = discord.Client(intents=discord.Intents(guilds=True))


@client.event
async def on_interaction(interaction):
    await interaction.response.edit_message(attachments=[discord.File(BytesIO(IMAGE), "board.png")])


client.run(os.environ["DISCORD_TOKEN"])
