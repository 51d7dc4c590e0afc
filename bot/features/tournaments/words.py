"""A tournament in words: its terms, its tables, its standings and its podium."""

from collections.abc import Mapping, Sequence

from bot.features.tournaments import pairing
from bot.features.tournaments.lifecycle import FEWEST, INTERVAL, MOST, Stage, Tournament, round_time
from bot.features.tournaments.pairing import Heat, Standing
from bot.table.refusals import Refusal, Why
from bot.table.state import Actor, Pace, Table
from bot.words import names, people
from bot.words.finale import MEDALS
from bot.words.language import Language, language
from bot.words.reasons import refusal
from engine.board import to_go
from render.podium import COLOURS

NAMES_ROOM = 2400  # bytes for the entrants' names, of the 4000 characters that a message may hold
USUAL_SHARE_OF_LIMIT = 0.5  # how much of its time limit a round usually takes, unless the pace is slow


def _name(_: Language, tournament: Tournament, person: int | None) -> str:
    return people.called(_, dict(tournament.names), person)


def points(_: Language, count: int) -> str:
    return _.plural("{n} point", "{n} points", count)


def sign_up(_: Language, tournament: Tournament) -> str:
    """Return the text of the sign-up: the terms, how long it takes, and who has joined."""
    options = tournament.options
    entered = [_name(_, tournament, person) for person in tournament.active]
    limit = round_time(options.rules, options.pace)
    usual_round = limit if options.pace is Pace.SLOW else limit * USUAL_SHARE_OF_LIMIT
    usual = tournament.rounds * (usual_round + INTERVAL)
    organiser = _name(_, tournament, tournament.organiser) if tournament.organiser else _("anyone who has joined")
    rounds = _.plural("{n} round", "{n} rounds", tournament.rounds)
    while len("".join(entered).encode()) > NAMES_ROOM:
        entered = [*entered[:-2], "…"]
    return names.lines(
        _("## 🏆 A Sorry! tournament"),
        f"**{rounds}** · {names.ways(_, options.rules)} · {names.pace(_, options.pace)}",
        _(
            "It takes about **{time}**. A round lasts {limit} at most.",
            time=names.duration(_, usual, threshold=2.5),
            limit=names.duration(_, limit, threshold=2.5),
        ),
        _("**Signed up ({n}):** {people}", n=len(tournament.active), people=", ".join(entered) or "—"),
        _(
            "-# For {fewest} to {most} people. Press Join, and {organiser} will press Start.",
            fewest=FEWEST,
            most=MOST,
            organiser=organiser,
        ),
    )


def headline(_: Language, tournament: Tournament) -> str:
    """Return the heading of a tournament that is past its sign-up."""
    count = {"n": tournament.round, "rounds": tournament.rounds}
    when = names.relative_time(tournament.deadline)
    if tournament.stage is Stage.ROUND:
        return _("## 🏆 Round {n} of {rounds}\nIts time is up {when}.", when=when, **count)
    if tournament.stage is Stage.INTERVAL:
        return _("## 🏆 Round {n} of {rounds} is over\nThe next one starts {when}.", when=when, **count)
    if tournament.champion is None:
        return _("This tournament has closed with no champion. Open another with `/sorry tournament`.")
    return _("## 🏆 The tournament is over")


def own_entry(_: Language, tournament: Tournament, person: int) -> str:
    """Describe a tournament in the list of someone who has a part in it."""
    active = person in tournament.active
    if tournament.stage is Stage.SIGN_UP:
        return _("you are signed up, and it has not started") if active else _("your sign-up is open")
    terms = {"rounds": tournament.rounds, "when": names.relative_time(tournament.deadline)}
    if tournament.stage is Stage.ROUND:
        parts = [_("round {n} of {rounds} ends {when} at the latest", n=tournament.round, **terms)]
    else:
        parts = [_("round {n} of {rounds} starts {when}", n=tournament.round + 1, **terms)]
    standing = next((standing for standing in tournament.standings if standing.person == person), None)
    if standing is None:  # they only organise it
        return parts[0]
    parts.append(points(_, standing.points))
    seated = any(person in heat.people for heat in tournament.heats if heat.round == tournament.round)
    if tournament.stage is Stage.ROUND and not seated:
        parts.append(_("sitting out"))
    if not active and tournament.round < tournament.rounds:
        parts.append(_("press Join there to play the next round"))
    return " · ".join(parts)


def thread_name(tournament: Tournament, index: int) -> str:
    """Name a heat's thread. The name leaves out the round, since Discord allows few changes of it."""
    _ = language(tournament.options.language)
    number = sum(heat.round == tournament.heats[index].round for heat in tournament.heats[: index + 1])
    return _("Sorry! tournament · table {n}", n=number)


def thread_error(_: Language, why: Why | None) -> str | None:
    """Return a warning of why a table has no thread, if it is something that people can put right."""
    if why is Why.THREADS_FULL:
        return _("⚠️ This server has all the active threads that Discord allows. Close some, and the tables will open.")
    return f"⚠️ {refusal(_, Refusal(why), Actor(0, 0))}" if why is Why.THREAD_REFUSED else None


def _heat_line(_: Language, tournament: Tournament, heat: Heat, table: Table | None) -> str:
    """Return a link to a heat's thread, with who won there or who leads."""
    where = f"<#{heat.thread}>" if heat.thread else _("No thread yet")
    if heat.final:
        where = _("**Final:** {link}", link=where)
    if heat.scores:
        first = [person for person, score in zip(heat.people, heat.scores, strict=True) if score.place == 1]
        outcome = _("won by {person}", person=_name(_, tournament, first[0])) if len(first) == 1 else _("no winner")
        return f"{where} · {outcome}"
    if table is None:
        return where
    left = {player.person: to_go(table.started.board, player.colour) for player in table.players if not player.out}
    leaders = [person for person in left if left[person] == min(left.values())]
    if len(leaders) != 1:
        return where
    return f"{where} · {_('{person} leads', person=_name(_, tournament, leaders[0]))}"


def tables(_: Language, tournament: Tournament, playing: Mapping[int, Table]) -> str:
    """List the tables of the present round."""
    heats = [(index, heat) for index, heat in enumerate(tournament.heats) if heat.round == tournament.round]
    return names.lines(*(f"- {_heat_line(_, tournament, heat, playing.get(index))}" for index, heat in heats))


def standings(_: Language, tournament: Tournament, first: int, count: int) -> str:
    """List `count` rows of the standings, from index `first`."""

    def row(place: int, standing: Standing) -> str:
        resting = f" · {_('sitting out')}" if tournament.open and standing.person not in tournament.active else ""
        return f"`{place:>2}` {_name(_, tournament, standing.person)} · **{standing.points}**{resting}"

    listed = list(enumerate(tournament.standings, 1))[first : first + count]
    return names.lines(_("### Standings"), *(row(*each) for each in listed))


def scoring(_: Language) -> str:
    """Return the small print that explains points and tie-breaks."""

    def worth(size: int) -> str:
        return ", ".join(str(pairing.points(place, 1, size)) for place in range(1, size + 1))

    return _(
        "-# Points by place: {four} at a table of four, and {three} at one of three. Ties go to the larger total lead "
        "in squares, then by lot. Those who score in the final take the top places, in its order.",
        four=worth(4),
        three=worth(3),
    )


def podium(_: Language, tournament: Tournament, top: Sequence[Standing]) -> tuple[str, str, str]:
    """Return the podium's heading, its picture's alt text, and a list of who is on each step."""
    steps = [(_name(_, tournament, row.person), points(_, row.points)) for row in top]
    alt = [_("Place {n}, with {points}.", n=n, points=won) for n, (_person, won) in enumerate(steps, 1)]
    marks = (medal + names.EMOJI[colour] for medal, colour in zip(MEDALS, COLOURS, strict=False))
    return (
        _("## 🏆 {person} is the champion!", person=steps[0][0]),
        " ".join([_("A podium, with a pawn on each step."), *alt]),
        names.lines(*(f"{mark} {name} · {won}" for mark, (name, won) in zip(marks, steps, strict=False))),
    )
