"""A tournament's messages: the one that shows it at every stage, its reminder, its news and its podium."""

from collections.abc import Mapping
from functools import partial

from discord import ButtonStyle

from bot.chat.controls import Control, Cost, Stakes
from bot.chat.screens.message import Item, Message, button, clip, page_of, ping, rows
from bot.features.tournaments import words
from bot.features.tournaments.podium import STEPS, Step, podium, podium_picture
from bot.features.tournaments.standings_words import scoring, standing_rows, standings
from bot.features.tournaments.state import Closure, Stage, Tournament
from bot.table.refusals import Why
from bot.table.state import Table
from bot.words import names
from bot.words.language import Language, language
from bot.words.people import MAX_NAME

PER_PAGE = 16
# The longest name and the rows of standings to show, tried in this order until the message fits Discord's limits.
SIZES = ((MAX_NAME, PER_PAGE), (MAX_NAME, 8), (16, 8), (12, 3), (6, 3))

# These controls carry the tournament's id where others carry a game's.
SIGN_UP = Control[()]("enter")
WITHDRAW = Control[()]("withdraw")
BEGIN = Control[int]("round")  # the round's number
STANDINGS = Control[int]("standings", Cost.LOOK)  # the page
CALL_OFF = Control[int | None]("calloff")  # the round in which it was confirmed, or None to ask first
MANAGE = Control[int]("manage")  # the page of entrants
# This one carries a game's id.
RESIGN_AND_WITHDRAW = Control[Stakes]("quit")


def _buttons(_: Language, tournament: Tournament) -> list[Item]:
    more_rounds = tournament.open and tournament.round < tournament.rounds
    may_begin = tournament.stage in (Stage.SIGN_UP, Stage.INTERVAL) and not tournament.awaits_its_time
    may_end = tournament.open and not (tournament.weekly and tournament.awaits_its_time)  # that is skipped instead
    start = _("Next round now") if tournament.heats else _("Start")
    return [
        *rows(
            button(_("Join"), SIGN_UP.id(tournament.id), ButtonStyle.primary) if more_rounds else None,
            button(_("Leave"), WITHDRAW.id(tournament.id)) if more_rounds else None,
            button(start, BEGIN.id(tournament.id, tournament.round + 1), ButtonStyle.success) if may_begin else None,
            button(_("All standings"), STANDINGS.id(tournament.id, 0)) if tournament.heats else None,
        ),
        *rows(
            button(_("Manage"), MANAGE.id(tournament.id, 0))
            if more_rounds or (tournament.open and tournament.weekly)
            else None,
            button(_("End early"), CALL_OFF.id(tournament.id, None)) if may_end else None,
        ),
    ]


def _message_of_size(
    tournament: Tournament, playing: Mapping[int, Table], thread_error: Why | None, longest_name: int, listed: int
) -> Message:
    _ = language(tournament.options.language)
    tournament = tournament.with_names({person: clip(name, longest_name) for person, name in tournament.names})
    if tournament.stage is Stage.SIGN_UP:
        return Message(words.sign_up(_, tournament), *_buttons(_, tournament))
    if not (tournament.open or tournament.has_results):
        return Message(words.headline(_, tournament))
    return Message(
        words.headline(_, tournament),
        words.thread_error(_, thread_error),
        words.tables(_, tournament, playing) if tournament.open else None,
        standings(_, tournament, standing_rows(_, tournament)[:listed]) if tournament.has_results else None,
        *_buttons(_, tournament),
    )


def tournament_message(
    tournament: Tournament, playing: Mapping[int, Table], thread_error: Why | None = None, above: str | None = None
) -> Message:
    """Make the one message that shows a tournament at every stage. `above` is a text to put before it."""
    for longest_name, listed in SIZES:
        message = Message(above, _message_of_size(tournament, playing, thread_error, longest_name, listed))
        if message.fits:
            break
    return message


def standings_message(_: Language, tournament: Tournament, page: int) -> Message:
    """Make one page of the full standings."""
    listed, page_buttons = page_of(
        _, standing_rows(_, tournament), page, partial(STANDINGS.id, tournament.id), PER_PAGE
    )
    return Message(words.headline(_, tournament), standings(_, tournament, listed), scoring(_), *page_buttons)


def reminder_message(tournament: Tournament) -> Message:
    return ping(words.reminder(language(tournament.options.language), tournament), tournament.active)


def _owes_word_of_its_end(tournament: Tournament) -> bool:
    """Return whether people have ended a tournament whose entrants are elsewhere, waiting to be called."""
    by_people = tournament.closure in (None, Closure.REPLACED)
    entrants_are_elsewhere = tournament.is_league if tournament.heats else tournament.starts is not None
    return tournament.was_cut_short and by_people and entrants_are_elsewhere and bool(tournament.active)


def news_message(tournament: Tournament) -> Message | None:
    """Make the line that a tournament's stage calls for, if any: a league's news, or that it will not take place."""
    _ = language(tournament.options.language)
    if tournament.closure is Closure.SKIPPED and tournament.active:
        return ping(words.skipped(_, tournament), tournament.active)
    if _owes_word_of_its_end(tournament):
        return ping(words.called_off(_, tournament), tournament.active)
    news = words.news(_, tournament)
    return Message(news) if news else None


def podium_message(tournament: Tournament) -> Message:
    """Make the message that shows and pings the top three, leaving out anyone with no points."""
    _ = language(tournament.options.language)
    steps = [
        Step(row.person, row.points, _("⭐ place {n} in the final", n=row.final_place) if row.final_place else None)
        for row in tournament.standings[:STEPS]
        if row.points
    ]
    crowned = _("{person} is the champion!", person=words.called(_, tournament, steps[0].person))
    picture = podium_picture(_, _.picture("Tournament champion"), steps)
    return podium(_, names.lines(f"🏆 {crowned}", words.title(_, tournament)), picture, steps)
