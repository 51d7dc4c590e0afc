"""The daily puzzle in words. A result shows only ticks and crosses, so sharing it gives no answer away."""

from collections.abc import Sequence
from datetime import UTC, datetime

from babel.dates import format_skeleton

from bot.features.learning.puzzles.store import Share
from bot.table.clock import DAY
from bot.words import names, people
from bot.words.language import Language

MOST_LISTED = 15


def title(_: Language, day: int) -> str:
    date = format_skeleton("MMMMd", datetime.fromtimestamp(day * DAY, UTC), locale=_.locale)
    return _("🧩 Sorry! puzzle, {date}", date=date)


def marks(right: Sequence[bool]) -> str:
    return "".join("✅" if each else "❌" for each in right)


def streak(_: Language, days: int) -> str:
    return _.plural("🔥 Puzzle streak: {n} day", "🔥 Puzzle streak: {n} days", days)


def result(_: Language, day: int, right: Sequence[bool]) -> str:
    return f"### {title(_, day)}\n{marks(right)} **{sum(right)}/{len(right)}**"


def next_opens(_: Language, day: int) -> str:
    return "-# " + _("The next one opens {when}.", when=names.relative_time((day + 1) * DAY))


def _row(_: Language, share: Share) -> str:
    known = {share.person: share.name} if share.name else {}
    return f"{marks(share.marks)} {people.called(_, known, share.person)}"


def shared(_: Language, day: int, share: Share, days: int) -> str:
    """Describe a person's result to the channel. `days` is their streak."""
    return names.lines(f"**{title(_, day)}**", _row(_, share), f"-# {streak(_, days)}" if days > 1 else None)


def post(_: Language, day: int, yesterday: Sequence[Share], days: int) -> str:
    """Return the text of a server's daily post. `days` is the server's streak."""
    more = len(yesterday) - MOST_LISTED
    return names.lines(
        f"### {title(_, day)}",
        _("Five positions, one tap each. Can you find the best play?"),
        _("**Yesterday**") if yesterday else None,
        *(_row(_, share) for share in yesterday[:MOST_LISTED]),
        names.and_more(_, more) if more > 0 else None,
        _.plural("🔥 This server’s streak: {n} day", "🔥 This server’s streak: {n} days", days) if days else None,
        next_opens(_, day),
    )
