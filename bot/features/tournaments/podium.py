"""The podium of a tournament or of a season: a picture, and a ping for the people on it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.chat.screens.message import Message, Picture, ping
from bot.features.tournaments.words import points
from bot.words import names, people
from bot.words.finale import MEDALS
from bot.words.language import Language
from render.podium import draw_podium

STEPS = 3


class Step(NamedTuple):
    """Who stands on one step, and their points."""

    person: int
    points: int
    remark: str | None = None


def podium_picture(_: Language, caption: str, steps: Sequence[Step]) -> Picture:
    """Return a podium's picture. `caption` is drawn in it, so it must hold nobody's own words."""
    alt = [_("Place {n}, with {points}.", n=n, points=points(_, step.points)) for n, step in enumerate(steps, 1)]
    return Picture(
        "podium.png",
        partial(draw_podium, caption, [_.picture_plural("{n} point", "{n} points", step.points) for step in steps]),
        names.sentences(_("A podium, with a medal on each step."), *alt),
    )


def podium(_: Language, heading: str, picture: Picture | None, steps: Sequence[Step]) -> Message:
    """Return the message that shows a podium's picture, and pings the people on it."""
    rows = []
    for medal, step in zip(MEDALS, steps, strict=False):
        who = people.mention(step.person) if step.person > 0 else _("a former player")
        rows.append(" · ".join(filter(None, [f"{medal} {who}", points(_, step.points), step.remark])))
    return ping(names.lines(heading, *rows), [step.person for step in steps if step.person > 0], picture)
