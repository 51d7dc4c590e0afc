"""What Discord's failures mean for a game."""

import aiohttp
import discord

CONNECTION_ERRORS = (aiohttp.ClientError, OSError)
DISCORD_ERRORS = (discord.HTTPException, discord.RateLimited, *CONNECTION_ERRORS)

CHANNEL_GONE = 10003
MESSAGE_GONE = 10008
TOO_LATE = 10062
TOO_MANY_EDITS = 30046
ALREADY_ANSWERED = 40060
THREAD_ARCHIVED = 50083


def code(error: BaseException) -> int | None:
    return error.code if isinstance(error, discord.HTTPException) else None


def is_lasting(error: BaseException) -> bool:
    """Whether asking again would be refused again. Enough 401s and 403s get a bot banned."""
    return isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429


def describe(error: BaseException) -> str:
    return str(error) or type(error).__name__
