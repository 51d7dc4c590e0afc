"""A tournament's standings in words, with the visible reason for each place that points do not explain."""

from collections import Counter
from collections.abc import Sequence

from bot.features.tournaments import pairing
from bot.features.tournaments.pairing import Standing
from bot.features.tournaments.state import Tournament
from bot.features.tournaments.words import called
from bot.words import names
from bot.words.language import Language


def _is_ranked(standing: Standing) -> bool:
    return bool(standing.games or standing.missed)


def _tied(everyone: Sequence[Standing]) -> set[int]:
    """Return the people who are level with another on points and on their place in the final."""
    ranked = [standing for standing in everyone if _is_ranked(standing)]
    sharing = Counter((standing.final_place, standing.points) for standing in ranked)
    return {standing.person for standing in ranked if sharing[standing.final_place, standing.points] > 1}


def _remarks(_: Language, tournament: Tournament, standing: Standing, tied: bool) -> list[str]:
    remarks = []
    if standing.final_place:
        remarks.append(_("⭐ place {n} in the final", n=standing.final_place))
    elif any(heat.final and standing.person in heat.people for heat in tournament.heats):
        remarks.append(_("⭐ finalist"))
    if tied and standing.missed:
        remarks.append(_.plural("missed {n} game", "missed {n} games", standing.missed))
    elif tied:
        remarks.append(_("lead {squares}", squares=names.signed(standing.lead)))
    if standing.person in tournament.removed:
        remarks.append(_("removed"))
    elif tournament.open and standing.person not in tournament.active:
        remarks.append(_("sitting out"))
    return remarks


def standing_rows(_: Language, tournament: Tournament) -> list[str]:
    """Return a line for each entrant, the leader first. Someone with no result yet has no rank, and comes last."""
    everyone = tournament.standings
    tied = _tied(everyone)
    rows = []
    for place, standing in enumerate(sorted(everyone, key=lambda each: not _is_ranked(each)), 1):
        name = called(_, tournament, standing.person)
        parts = [f"`{place:>2}` {name}", f"**{standing.points}**"] if _is_ranked(standing) else [f"` –` {name}"]
        rows.append(" · ".join([*parts, *_remarks(_, tournament, standing, standing.person in tied)]))
    return rows


def standings(_: Language, tournament: Tournament, rows: Sequence[str]) -> str:
    """Put some rows of the standings under their heading."""
    by_the_final = any(standing.final_place for standing in tournament.standings)
    return names.lines(
        _("### Standings"),
        None if tournament.has_results else _("No table has finished yet."),
        *rows,
        _("-# Those who score in the final take the top places, in its order.") if by_the_final else None,
    )


def scoring(_: Language) -> str:
    """Return the small print that explains points and tie-breaks."""

    def worth(size: int) -> str:
        return ", ".join(str(pairing.points(place, 1, size)) for place in range(1, size + 1))

    return _(
        "-# Points by place: {four} at a table of four, and {three} at one of three. Ties go by lead, which is how "
        "many squares you ended ahead of the others at your tables, and then by lot.",
        four=worth(4),
        three=worth(3),
    )
