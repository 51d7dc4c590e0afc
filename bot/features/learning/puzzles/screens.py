"""The daily puzzle's messages: a question, its answer, the day's result, and the invitation to play."""

from collections.abc import Sequence
from datetime import datetime
from zoneinfo import ZoneInfo

import discord
from discord import ButtonStyle, ui

from bot.chat.controls import Control, Cost
from bot.chat.screens.message import Item, Message, button, menu, option, rows
from bot.features.learning import lessons, questions
from bot.features.learning.puzzles import words
from bot.features.learning.puzzles.days import Daily, day_of, is_open, time_on
from bot.table.clock import DAY
from bot.words import names, plays, time_zones
from bot.words.language import Language
from engine.computer.judge import Choice
from engine.computer.puzzles import HARDNESS
from engine.moves import Move

PUZZLE = Control[()]("puzzle", Cost.LOOK)
SOLVE = Control[int, int, str, bool | None]("solve")  # the day, the number, the move's code, and whether it was text
SHARE = Control[int]("share", Cost.POST)  # the day
PUZZLE_AS_TEXT = Control[int, int, bool]("puzzletext", Cost.LOOK)  # the day, the number, and whether as text
MORE = Control[()]("more", Cost.LOOK)
DAILY = Control[()]("daily")
DAILY_HOUR = Control[()]("dailyhour")


def puzzle_question(
    _: Language, choice: Choice, day: int, number: int, verdict: str | None = None, *, as_text: bool = False
) -> Message:
    """Make a question. `verdict` is that of the one before, whose own message this one pushes off a phone's screen."""
    offered = questions.offer_in(choice)
    other_form = _("Board as a picture") if as_text else _("Board as text")
    return Message(
        verdict,
        f"**{words.title(_, day)}** · {number + 1}/{len(HARDNESS)}",
        questions.as_text(_, choice, offered) if as_text else questions.picture(_, choice, offered),
        lessons.question(_, choice),
        *rows(*questions.buttons(_, choice, offered, lambda code: SOLVE.id(0, day, number, code, as_text))),
        *rows(button(other_form, PUZZLE_AS_TEXT.id(0, day, number, not as_text))),
    )


def short_verdict(_: Language, choice: Choice, tried: Move, number: int) -> str:
    """Say in a line or two how a question was answered."""
    verdict = f"{number + 1}/{len(HARDNESS)} · **{lessons.verdict(_, choice.right(tried))}**"
    if choice.right(tried):
        return verdict
    best = _("The best was: {play}", play=plays.label(_, choice.view.rules, choice.best))
    return names.lines(verdict, f"-# {best}")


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


def puzzle_result(_: Language, day: int, right: Sequence[bool], days: int, now: float, *, more: bool) -> Message:
    """Make the message with a person's result for a day. `days` is their streak, and `more` says that one is left."""
    counted = is_open(day, now)
    return Message(
        names.lines(
            words.result(_, day, right),
            words.streak(_, days) if counted and days else None,
            None if counted else _("-# An earlier day’s puzzle counts for no streak."),
            None if more else _("-# There are no earlier ones for you to answer."),
            words.next_opens(_, day) if day == day_of(now) else None,
        ),
        *rows(
            button(_("Share"), SHARE.id(0, day), ButtonStyle.success) if counted else None,
            None if day == day_of(now) else todays_puzzle(_),
            button(_("More puzzles"), MORE.id(0), ButtonStyle.primary) if more else None,
        ),
    )


def puzzle_invitation(_: Language, text: str) -> Message:
    """Make a message of some text and a Play button."""
    return Message(text, *rows(button(_("Play"), PUZZLE.id(0), ButtonStyle.success, "🧩")))


def _hour_menu(_: Language, daily: Daily, now: float) -> Item:
    planned = datetime.fromtimestamp(time_on(day_of(now), daily.hour, daily.zone), ZoneInfo(daily.zone))
    label = _("Post it at {time} ({city})")
    city = time_zones.city(_, daily.zone)
    chosen = planned.hour if daily.hour is None and planned.minute == 0 else daily.hour
    hours = (option(label.format(time=f"{hour:02}:00", city=city), str(hour), hour == chosen) for hour in range(24))
    return menu(_("The hour of the daily post"), DAILY_HOUR.id(0), hours)


def daily_post_setting(_: Language, daily: Daily, now: float, *, has_a_zone: bool) -> Message:
    """Make the part of a server's settings that picks the channel and the hour of its daily post.

    The hour waits for a time zone. Otherwise the first member to give one, for a tournament, would move the post.
    """
    picker: Item = ui.ChannelSelect(
        custom_id=DAILY.id(0),
        placeholder=_("No daily post"),
        channel_types=[discord.ChannelType.text, discord.ChannelType.news],
        min_values=0,
        default_values=[discord.Object(daily.channel, type=discord.abc.GuildChannel)] if daily.channel else [],
    )
    hour = _hour_menu(_, daily, now) if has_a_zone else _("-# To choose its hour, press **Set the time zone** first.")
    return Message(
        _("Post the daily puzzle in this channel:"),
        ui.ActionRow(picker),
        hour if daily.channel else None,
        _("-# The puzzle itself changes at {time}, for everyone.", time=names.clock_time(day_of(now) * DAY))
        if daily.channel
        else None,
    )
