"""A tournament in words: its terms, its tables, its standings and its podium."""

from collections.abc import Mapping, Sequence

from babel.dates import format_timedelta

from bot.features.tournaments import pairing
from bot.features.tournaments.lifecycle import FEWEST, INTERVAL, MOST, Stage, Tournament, round_time
from bot.features.tournaments.pairing import Heat, Standing
from bot.table.refusals import Refusal, Why
from bot.table.state import Actor, Pace, Table
from bot.words import names, people
from bot.words.finale import MEDALS
from bot.words.language import Language
from bot.words.reasons import refusal
from engine.board import to_go
from render.podium import COLOURS

NAMES_ROOM = 2400  # of the 4000 characters that a message may hold
USUAL = 0.5  # of its time limit, which a round takes unless it is slow


def _name(_: Language, tournament: Tournament, person: int | None) -> str:
    return people.called(_, dict(tournament.names), person)


def _duration(_: Language, seconds: float) -> str:
    return format_timedelta(round(seconds), threshold=2.5, locale=_.locale)


def points(_: Language, count: int) -> str:
    return _.plural("{n} point", "{n} points", count)


def sign_up(_: Language, tournament: Tournament) -> str:
    options, entered = tournament.options, [_name(_, tournament, person) for person in tournament.active]
    limit = round_time(options.rules, options.pace)
    usual = tournament.rounds * (limit * (1 if options.pace is Pace.SLOW else USUAL) + INTERVAL)
    rounds = _.plural("{n} round", "{n} rounds", tournament.rounds)
    while len("".join(entered)) > NAMES_ROOM:
        entered = [*entered[:-2], "…"]
    return names.lines(
        _("## 🏆 A Sorry! tournament"),
        f"**{rounds}** · {names.ways(_, options.rules)} · {names.pace(_, options.pace)}",
        _(
            "It takes about **{time}**. A round lasts {limit} at most.",
            time=_duration(_, usual),
            limit=_duration(_, limit),
        ),
        _("**Signed up ({n}):** {people}", n=len(tournament.active), people=", ".join(entered) or "—"),
        _(
            "-# For {fewest} to {most} people. Press Join, and {organiser} will press Start.",
            fewest=FEWEST,
            most=MOST,
            organiser=_name(_, tournament, tournament.organiser)
            if tournament.organiser
            else _("anyone who has joined"),
        ),
    )


def headline(_: Language, tournament: Tournament) -> str:
    count, when = {"n": tournament.round, "rounds": tournament.rounds}, names.relative_time(tournament.deadline)
    if tournament.stage is Stage.ROUND:
        return _("## 🏆 Round {n} of {rounds}\nIts time is up {when}.", when=when, **count)
    if tournament.stage is Stage.INTERVAL:
        return _("## 🏆 Round {n} of {rounds} is over\nThe next one starts {when}.", when=when, **count)
    if tournament.champion is None:
        return _("This tournament has closed with no champion. Open another with `/sorry tournament`.")
    return _("## 🏆 The tournament is over")


def thread_error(_: Language, why: Why | None) -> str | None:
    """What keeps a table from its thread, if someone can mend that."""
    if why is Why.THREADS_FULL:
        return _("⚠️ This server has all the active threads that Discord allows. Close some, and the tables will open.")
    return f"⚠️ {refusal(_, Refusal(why), Actor(0, 0))}" if why is Why.THREAD_REFUSED else None


def _heat(_: Language, tournament: Tournament, heat: Heat, table: Table | None) -> str:
    where = f"<#{heat.thread}>" if heat.thread else _("No thread yet")
    where = _("**Final:** {link}", link=where) if heat.final else where
    if heat.scores:
        first = [person for person, score in zip(heat.people, heat.scores, strict=True) if score.place == 1]
        outcome = _("won by {person}", person=_name(_, tournament, first[0])) if len(first) == 1 else _("no winner")
        return f"{where} · {outcome}"
    left = {p.person: to_go(table.started.board, p.colour) for p in table.players if not p.out} if table else {}
    ahead = [person for person in left if left[person] == min(left.values())]
    return f"{where} · {_('{person} leads', person=_name(_, tournament, ahead[0]))}" if len(ahead) == 1 else where


def tables(_: Language, tournament: Tournament, playing: Mapping[int, Table]) -> str:
    heats = [(index, heat) for index, heat in enumerate(tournament.heats) if heat.round == tournament.round]
    return names.lines(*(f"- {_heat(_, tournament, heat, playing.get(index))}" for index, heat in heats))


def standings(_: Language, tournament: Tournament, first: int, count: int) -> str:
    def row(place: int, standing: Standing) -> str:
        resting = f" · {_('sitting out')}" if tournament.open and standing.person not in tournament.active else ""
        return f"`{place:>2}` {_name(_, tournament, standing.person)} · **{standing.points}**{resting}"

    listed = list(enumerate(tournament.standings, 1))[first : first + count]
    return names.lines(_("### Standings"), *(row(*each) for each in listed))


def scoring(_: Language) -> str:
    def worth(size: int) -> str:
        return ", ".join(str(pairing.points(place, 1, size)) for place in range(1, size + 1))

    return _(
        "-# Points by place: {four} at a table of four, and {three} at one of three. Ties go to the larger total lead "
        "in squares, then by lot. Those who score in the final take the top places, in its order.",
        four=worth(4),
        three=worth(3),
    )


def podium(_: Language, tournament: Tournament, top: Sequence[Standing]) -> tuple[str, str, str]:
    """Its heading, the picture's alt text, and who is on each step."""
    steps = [(_name(_, tournament, row.person), points(_, row.points)) for row in top]
    alt = [_("Place {n}, with {points}.", n=n, points=step[1]) for n, step in enumerate(steps, 1)]
    marks = (medal + names.EMOJI[colour] for medal, colour in zip(MEDALS, COLOURS, strict=False))
    return (
        _("## 🏆 {person} is the champion!", person=steps[0][0]),
        " ".join([_("A podium, with a pawn on each step."), *alt]),
        names.lines(*(f"{mark} {name} · {won}" for mark, (name, won) in zip(marks, steps, strict=False))),
    )
