"""The daily puzzle's messages: a question, its answer, the day's result, and the invitation to play."""

from collections.abc import Sequence

import discord
from discord import ButtonStyle, ui

from bot.chat.controls import Control, Cost
from bot.chat.screens.message import Item, Message, button, rows
from bot.features.learning import lessons, questions
from bot.features.learning.puzzles import words
from bot.words import names
from bot.words.language import Language
from engine.computer.judge import Choice
from engine.computer.puzzles import HARDNESS
from engine.moves import Move

PUZZLE = Control[()]("puzzle", Cost.LOOK)
SOLVE = Control[int, int, str]("solve")  # the day, the puzzle's number, and the move's code
SHARE = Control[int]("share", Cost.POST)  # the day
DAILY = Control[()]("daily")


def puzzle_question(_: Language, choice: Choice, day: int, number: int) -> Message:
    heading = f"**{words.title(_, day)}** · {number + 1}/{len(HARDNESS)}"
    buttons = questions.buttons(_, choice, lambda code: SOLVE.id(0, day, number, code))
    return Message(heading, questions.picture(_, choice, choice.moves), lessons.question(_, choice), *buttons)


def puzzle_answer(_: Language, choice: Choice, tried: Move) -> Message:
    """Make the message that compares the best play with the person's, or with the next best if theirs is the best."""
    if tried == choice.best:
        other = choice.ranked[1]
        title = _("Next best")
    else:
        other = tried
        title = _("Your try")
    return questions.answer(_, choice, lessons.verdict(_, choice.right(tried)), [(other, title)])


def todays_puzzle(_: Language) -> Item:
    """Make the button that opens today's puzzle."""
    return button(_("Today’s puzzle"), PUZZLE.id(0), emoji="🧩")


def puzzle_result(_: Language, day: int, right: Sequence[bool], days: int, today: int) -> Message:
    """Make the message with a person's result for a day. `days` is their streak."""
    text = words.result(_, day, right, days)
    share = button(_("Share"), SHARE.id(0, day), ButtonStyle.success)
    if day < today:
        return Message(text, *rows(share, todays_puzzle(_)))
    return Message(names.lines(text, words.next_opens(_, day)), *rows(share))


def puzzle_invitation(_: Language, text: str) -> Message:
    """Make a message of some text and a Play button."""
    return Message(text, *rows(button(_("Play"), PUZZLE.id(0), ButtonStyle.success, "🧩")))


def daily_post_setting(_: Language, daily: int | None) -> Message:
    """Make the part of a server's settings that picks the channel for its daily post."""
    picker: Item = ui.ChannelSelect(
        custom_id=DAILY.id(0),
        placeholder=_("No daily post"),
        channel_types=[discord.ChannelType.text, discord.ChannelType.news],
        min_values=0,
        default_values=[discord.Object(daily, type=discord.abc.GuildChannel)] if daily else [],
    )
    return Message(_("Post the daily puzzle in this channel:"), ui.ActionRow(picker))
