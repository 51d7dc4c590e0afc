"""A season's table, its champions and its podium."""

from collections.abc import Mapping, Sequence
from functools import partial

from discord import ButtonStyle

from bot.chat.controls import Control, Cost
from bot.chat.screens.message import Item, Message, Picture, button, page_of, rows
from bot.features.tournaments.podium import STEPS, Step, podium, podium_picture
from bot.features.tournaments.seasons.points import FOR_PLAYING, POINTS, Row, Season, Title
from bot.words import names, people
from bot.words.language import Language

PER_PAGE = 10

SEASON = Control[int | None, int]("season", Cost.LOOK)  # its number, or None for the open one; and the page
POST_SEASON = Control[int]("postseason", Cost.POST)
CLOSE_SEASON = Control[int, bool]("closeseason", Cost.LOOK)  # its number, and whether that has been confirmed


def people_on(season: Season, page: int) -> set[int]:
    """Return the people whose names a page needs."""
    listed = season.table[page * PER_PAGE :][:PER_PAGE] or season.table[-PER_PAGE:]
    return {row.person for row in listed} | {title.champion for title in season.titles if title.champion}


def season_button(_: Language) -> Item:
    return button(_("Season"), SEASON.id(0, None, 0), ButtonStyle.primary)


def _row(_: Language, known: Mapping[int, str], row: Row) -> str:
    parts = [f"`{row.place:>2}` {people.called(_, known, row.person)}", f"**{row.points}**"]
    if row.titles:
        parts.append(f"🏆×{row.titles}")
    return " · ".join([*parts, _.plural("played {n}", "played {n}", row.played)])


def _title(_: Language, known: Mapping[int, str], title: Title) -> str:
    person = people.called(_, known, title.champion)
    if title.season is None:
        return f"🏆 {person} · {names.day(title.when)}"
    return _("👑 {person} · season {n}", person=person, n=title.season)


def season_text(_: Language, season: Season, listed: Sequence[Row], known: Mapping[int, str]) -> str:
    """Describe a season: some rows of its table, the past champions, and how points are given."""
    heading = _("### Season {n}", n=season.number) if season.open else _("### Season {n} (closed)", n=season.number)
    count = _.plural("After {n} tournament:", "After {n} tournaments:", season.tournaments)
    scoring = _(
        "-# A tournament that has a champion gives {points} points by place, and {rest} to everyone else who played. "
        "Ties go to more titles, and then to whoever got there first.",
        points=", ".join(map(str, POINTS)),
        rest=FOR_PLAYING,
    )
    return names.lines(
        heading,
        count
        if listed
        else names.sentences(
            _("Nobody has points yet."), _.advice("They come from tournaments: see `/sorry tournament`.")
        ),
        *(_row(_, known, row) for row in listed),
        _("### Past champions") if season.titles else None,
        *(_title(_, known, title) for title in season.titles),
        scoring,
    )


def season_message(_: Language, season: Season, page: int, known: Mapping[int, str], *, admin: bool) -> Message:
    """Return a page of a season, with the way to those before and after it."""
    number = season.number
    listed, page_buttons = page_of(_, season.table, page, partial(SEASON.id, 0, number), PER_PAGE)
    may_close = admin and season.open and season.table
    return Message(
        season_text(_, season, listed, known),
        *page_buttons,
        *rows(
            button(_("Season {n}", n=number - 1), SEASON.id(0, number - 1, 0)) if number > 1 else None,
            None if season.open else button(_("Season {n}", n=number + 1), SEASON.id(0, number + 1, 0)),
            button(_("Post it here"), POST_SEASON.id(0, number)) if listed else None,
            button(_("Close the season"), CLOSE_SEASON.id(0, number, False)) if may_close else None,
        ),
    )


def _steps(table: Sequence[Row]) -> list[Step]:
    """Return a closed season's top three, as far as the first gap that forgetting has left."""
    return [Step(row.person, row.points) for place, row in enumerate(table[:STEPS], 1) if row.place == place]


def season_picture(_: Language, number: int, table: Sequence[Row]) -> Picture | None:
    """Return a closed season's podium, unless its champion is no longer listed."""
    steps = _steps(table)
    return podium_picture(_, _.picture("Season {n}", n=number), steps) if steps else None


def season_podium(_: Language, number: int, table: Sequence[Row], known: Mapping[int, str]) -> Message:
    """Return the message that shows and pings a closed season's top three."""
    champion = people.called(_, known, table[0].person)
    heading = _("👑 {person} is the champion of Sorry! season {n}!", person=champion, n=number)
    return podium(_, heading, season_picture(_, number, table), _steps(table))
