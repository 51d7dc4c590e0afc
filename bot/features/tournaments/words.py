"""A tournament in words: its terms, its stage, its tables and its news."""

from collections.abc import Mapping

from bot.features.tournaments.calendar.timing import EMPTY_WEEKS
from bot.features.tournaments.pairing import Heat
from bot.features.tournaments.state import FEWEST, INTERVAL, MOST, Closure, Stage, Tournament, round_time
from bot.table.refusals import Refusal, Why
from bot.table.state import Actor, Table
from bot.words import names, people
from bot.words.language import Language, language
from bot.words.reasons import refusal
from engine.board import to_go

USUAL_SHARE_OF_LIMIT = 0.5  # how much of its time limit a round usually takes, unless the pace is slow


def called(_: Language, tournament: Tournament, person: int | None) -> str:
    """Return the name by which a tournament knows a person, escaped for Markdown."""
    return people.called(_, dict(tournament.names), person)


def title(_: Language, tournament: Tournament) -> str:
    return people.as_text(tournament.name) if tournament.name else _("A Sorry! tournament")


def points(_: Language, count: int) -> str:
    return _.plural("{n} point", "{n} points", count)


def _start_time(tournament: Tournament) -> str:
    return f"{names.full_time(tournament.deadline)} · {names.relative_time(tournament.deadline)}"


def _how_it_starts(_: Language, tournament: Tournament) -> str:
    if tournament.starts is not None:
        return _("Press Join, and you will be pinged to play.")
    if tournament.organiser is None:
        return _("Press Join. Anyone who has joined can press Start.")
    return _(
        "Press Join, and {organiser} will press Start. If they have gone quiet, anyone who has joined can do so "
        "from {time}.",
        organiser=called(_, tournament, tournament.organiser),
        time=names.clock_time(tournament.unattended_from or 0),
    )


def sign_up(_: Language, tournament: Tournament) -> str:
    """Return the text of the sign-up: the terms, when it starts, how long it takes, and who has joined."""
    options = tournament.options
    entered = [called(_, tournament, person) for person in tournament.active]
    limit = round_time(options.rules, options.pace)
    usual_round = limit if tournament.is_league else limit * USUAL_SHARE_OF_LIMIT
    usual = tournament.rounds * (usual_round + INTERVAL)
    rounds = _.plural("{n} round", "{n} rounds", tournament.rounds)
    size = _("For {fewest} to {most} people.", fewest=FEWEST, most=MOST)
    return names.lines(
        f"## 🏆 {title(_, tournament)}",
        _("**Starts:** {time}", time=_start_time(tournament)) if tournament.starts else None,
        _("🔁 It repeats every week. Each has its own sign-up.") if tournament.weekly else None,
        f"**{rounds}** · {names.ways(_, options.rules)} · {names.pace(_, options.pace)}",
        _(
            "It takes about **{time}**. A round lasts {limit} at most.",
            time=names.duration(_, usual, threshold=2.5),
            limit=names.duration(_, limit, threshold=2.5),
        ),
        _("**Signed up ({n}):** {people}", n=len(tournament.active), people=", ".join(entered) or "—"),
        f"-# {names.sentences(size, _how_it_starts(_, tournament))}",
    )


def reminder(_: Language, tournament: Tournament) -> str:
    """Tell the entrants that the start is near. The first line has to do on a lock screen, which shows no times."""
    lacking = FEWEST - len(tournament.active)
    call = _("{people}, the Sorry! tournament is about to start.", people=people.mentions(tournament.active))
    more = _.plural(
        "It needs {n} more person to press Join.", "It needs {n} more people to press Join.", max(lacking, 1)
    )
    return names.lines(call, more if lacking > 0 else None, f"🏆 {title(_, tournament)} · {_start_time(tournament)}")


def skipped(_: Language, tournament: Tournament) -> str:
    """Tell the entrants that what they signed up for will not take place."""
    call = _(
        "{people}, the Sorry! tournament that you joined has been skipped. The next one has its own sign-up.",
        people=people.mentions(tournament.active),
    )
    return names.lines(call, f"🏆 {title(_, tournament)} · {names.full_time(tournament.starts or 0)}")


def called_off(_: Language, tournament: Tournament) -> str:
    """Tell the entrants that a tournament has been ended early."""
    call = _("{people}, the Sorry! tournament has been called off.", people=people.mentions(tournament.active))
    return names.lines(call, f"🏆 {title(_, tournament)}")


def _why_it_closed(_: Language, tournament: Tournament) -> str:
    """Say why a tournament is over without a champion, and whether another follows."""
    too_few = _("Fewer than four people signed up, so this tournament did not start.")
    died_out = _.plural(
        "That is {n} week running, so it no longer repeats.",
        "That is {n} weeks running, so it no longer repeats.",
        EMPTY_WEEKS,
    )
    why = {
        Closure.TOO_FEW: too_few,
        Closure.DIED_OUT: names.sentences(too_few, died_out),
        Closure.OVERDUE: _("The bot was away when this tournament was to start, so it was called off."),
        Closure.SKIPPED: _("The tournament of {time} has been skipped.", time=names.full_time(tournament.starts or 0)),
        Closure.NOT_ALLOWED: _("This server no longer allows games here, so the weekly tournament has stopped."),
        Closure.INTERRUPTED: _(
            "The bot was out of reach for too long between two rounds, so this tournament has ended."
        ),
        Closure.REPLACED: _("Its organiser had gone quiet, so another tournament has taken this one’s place."),
        None: _("This tournament has closed with no champion."),
    }[tournament.closure]
    if tournament.weekly:
        return names.sentences(why, _("Sign up for the next one below."))
    if tournament.closure in (Closure.REPLACED, Closure.NOT_ALLOWED):
        return why
    return names.sentences(why, _.advice("Open another with `/sorry tournament`."))


def headline(_: Language, tournament: Tournament) -> str:
    """Return the heading of a tournament that is past its sign-up, under its name if it has one."""
    count = {"n": tournament.round, "rounds": tournament.rounds}
    when = names.relative_time(tournament.deadline)
    if tournament.stage is Stage.ROUND:
        stage = _("## 🏆 Round {n} of {rounds}\nIts time is up {when}.", when=when, **count)
        stage = names.sentences(stage, _("A break follows.") if tournament.held else None)
    elif tournament.stage is Stage.INTERVAL and tournament.held:
        stage = _(
            "## 🏆 Round {n} of {rounds} is over\n☕ A break. The organiser starts the next one, or it starts by "
            "itself {when}.",
            when=when,
            **count,
        )
    elif tournament.stage is Stage.INTERVAL:
        stage = _("## 🏆 Round {n} of {rounds} is over\nThe next one starts {when}.", when=when, **count)
    elif tournament.champion is None:
        stage = _why_it_closed(_, tournament)
    else:
        stage = _("## 🏆 The tournament is over")
    return names.lines(f"**{title(_, tournament)}**" if tournament.name else None, stage)


def news(_: Language, tournament: Tournament) -> str | None:
    """Return a league's line for the stage that it has reached, if that is the end of a round or the final."""
    final = next((heat for heat in tournament.unfinished.values() if heat.final and heat.thread), None)
    if not tournament.is_league:
        return None
    if tournament.stage is Stage.ROUND and final:
        players = names.together(_, [called(_, tournament, person) for person in final.people])
        line = _("The final has begun in {link}, between {players}.", link=f"<#{final.thread}>", players=players)
    elif tournament.stage is Stage.INTERVAL:
        over = _("Round {n} of {rounds} is over.", n=tournament.round, rounds=tournament.rounds)
        top = min(tournament.standings, key=lambda row: row.person in tournament.removed)
        lead = _(
            "{person} leads, with {points}.", person=called(_, tournament, top.person), points=points(_, top.points)
        )
        line = names.sentences(over, lead if top.points else None)
    else:
        return None
    return f"🏆 **{title(_, tournament)}** · {line}"


def own_entry(_: Language, tournament: Tournament, person: int) -> str:
    """Describe a tournament in the list of someone who has a part in it."""
    active = person in tournament.active
    if tournament.stage is Stage.SIGN_UP:
        if tournament.starts:
            when = names.relative_time(tournament.deadline)
            signed_up = _("you are signed up, and it starts {when}", when=when)
            return signed_up if active else _("it starts {when}, and you have not joined", when=when)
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
        parts.append(
            _("you play from the next round") if active and tournament.round < tournament.rounds else _("sitting out")
        )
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
    """Return a link to a heat's thread and who sits there, with who won or who leads."""
    where = f"<#{heat.thread}>" if heat.thread else _("No thread yet")
    if heat.final:
        where = _("**Final:** {link}", link=where)
    first: list[int] = []
    if heat.scores:
        first = [person for person, score in zip(heat.people, heat.scores, strict=True) if score.place == 1]
    elif table:
        left = {player.person: to_go(table.started.board, player.colour) for player in table.players if not player.out}
        first = [person for person in left if left[person] == min(left.values())]
    marked = _("**{person}** won") if heat.scores else _("**{person}** leads")
    seated = [
        marked.format(person=called(_, tournament, person)) if first == [person] else called(_, tournament, person)
        for person in heat.people
    ]
    outcome = None
    if heat.scores and len(first) != 1:
        outcome = _("a shared win") if first and not heat.cut_short and heat.game else _("no winner")
    return " · ".join(filter(None, [where, ", ".join(seated), outcome]))


def tables(_: Language, tournament: Tournament, playing: Mapping[int, Table]) -> str:
    """List the tables of the present round."""
    heats = [(index, heat) for index, heat in enumerate(tournament.heats) if heat.round == tournament.round]
    return names.lines(*(f"- {_heat_line(_, tournament, heat, playing.get(index))}" for index, heat in heats))
