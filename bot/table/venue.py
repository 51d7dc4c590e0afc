"""Where a game is, and how the bot can reach it."""

from dataclasses import dataclass
from enum import StrEnum


class Place(StrEnum):
    CHANNEL = "channel"
    THREAD = "thread"
    DM = "dm"  # between one person and the bot


class Reach(StrEnum):
    POSTS = "posts"  # the bot can post unasked, so it can call a player to their turn
    ANSWERS = "answers"  # it can only answer an interaction, and edit that answer for a while


@dataclass(frozen=True, slots=True)
class Venue:
    place: Place
    channel: int
    server: int | None = None  # whose settings, stats and ratings apply
    reach: Reach = Reach.POSTS
