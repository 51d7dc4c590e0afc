"""How a game came out, in words: standings, ratings and the recap."""

from collections.abc import Iterable, Sequence

from bot.table import alarms, attribution, results
from bot.table.results import Finish, Outcome, Result
from bot.table.state import Ending, Player, Status, Table, Turn
from bot.words import grades, names, people, status
from bot.words.language import Language
from engine.board import Colour, to_go
from engine.computer.judge import mean_loss
from engine.computer.recap import Recap
from engine.scoring import PER_PAWN, score_of, side_to_go

MEDALS = ("🥇", "🥈", "🥉", "🎗️")


def headline(_: Language, table: Table) -> str:
    """Say who won, as in "Red (Ann) wins!", or that nobody did."""
    winners = results.winners(table)[:2]
    if not winners:
        return _("Nobody won.")
    named = [names.played_by(_, table, colour) for colour in winners]
    if len(named) == 2:
        return _("{player} & {partner} win!", player=named[0], partner=named[1])
    return _("{player} wins!", player=named[0])


def named(_: Language, table: Table, players: Iterable[Player]) -> str:
    """List players by name."""
    return names.together(_, [people.at(_, table, player.person) for player in players])


def dropouts(_: Language, table: Table, result: Result) -> str | None:
    """Name the players who dropped out, if any did."""
    dropped = sorted((placing.player for placing in result.dropouts), key=lambda player: player.out)
    if not dropped:
        return None
    if any(placing.outcome is not Outcome.LOST for placing in result.dropouts):
        return _.plural(
            "{people} dropped out.",
            "{people} dropped out, in that order. The first to go ranks last.",
            len(dropped),
            people=named(_, table, dropped),
        )
    return _.plural(
        "{people} dropped out, and takes a loss.",
        "{people} dropped out, and take a loss.",
        len(dropped),
        people=named(_, table, dropped),
    )


def _all_resigned(result: Result) -> bool:
    return all(player.resigned for player in result.conceders)


def _champion(_: Language, table: Table) -> str | None:
    """Say who is the champion, if this game decided a tournament."""
    slot = table.tournament_slot
    if slot is None or slot.champion is None:
        return None
    return _("{player} is the champion!", player=names.played_by(_, table, slot.champion))


def victory(_: Language, table: Table, result: Result) -> str:
    """Return the final message's heading, and a line on how the game was won."""
    game = table.started
    cards = table.history.turns
    heading = f"## 🏆 {_champion(_, table) or headline(_, table)}"
    match result.finish:
        case Finish.CONCEDED if not _all_resigned(result):
            dropped_out = _.plural(
                "It ended at card {cards}, since {people} had dropped out.",
                "It ended at card {cards}, since {people} had dropped out.",
                len(result.conceders),
                people=named(_, table, result.conceders),
                cards=cards,
            )
            return names.lines(heading, dropped_out)
        case Finish.CONCEDED:
            conceded = _.plural(
                "{people} conceded at card {cards}.",
                "{people} conceded at card {cards}.",
                len(result.conceders),
                people=named(_, table, result.conceders),
                cards=cards,
            )
            return names.lines(heading, conceded)
        case Finish.TIME_UP:
            detail = _("Nearest to Home when the round’s time ran out, at card {cards}.", cards=cards)
        case Finish.DROPOUT_HOME:
            detail = _(
                "The computer brought {colour} Home first, but a colour whose player is out cannot win. "
                "The nearest of the others does.",
                colour=names.colour(_, game.turn),
            )
        case _:
            losers = [colour for colour in game.colours if colour not in game.rules.side(game.turn)]
            margin = min(side_to_go(game.rules, game.board, colour) for colour in losers)
            detail = _.plural(
                "Home after {cards} cards, {n} square ahead.",
                "Home after {cards} cards, {n} squares ahead.",
                margin,
                cards=cards,
            )
    return names.lines(heading, detail, dropouts(_, table, result))


def reason_in_picture(_: Language, table: Table) -> str | None:
    """Say in a few words why a colour that is not Home has won, if one has."""
    result = results.result_of(table)
    match result.finish:
        case Finish.CONCEDED if len({player.colour for player in result.conceders}) == 1:
            text = _.picture("{colour} conceded") if _all_resigned(result) else _.picture("{colour} dropped out")
            return text.format(colour=names.captions(_).colours[result.conceders[0].colour])
        case Finish.CONCEDED:
            return _.picture("The others conceded") if _all_resigned(result) else _.picture("The others dropped out")
        case Finish.TIME_UP:
            return _.picture("Time ran out")
        case Finish.DROPOUT_HOME:
            return _.picture("{colour} dropped out", colour=names.captions(_).colours[table.started.turn])
    return None


def _holder(_: Language, table: Table, result: Result, colour: Colour) -> str:
    """Name whoever takes a colour's place, and say how they went if they are out."""
    player = result.holders.get(colour)
    if player is None:
        return _("computer ({level})", level=names.level(_, table.seat(colour).level))
    person = people.at(_, table, player.person)
    if player.no_show:
        return _("{person} (did not play)", person=person)
    if player.resigned:
        return _("{person} (resigned)", person=person)
    if player.out:
        return _("{person} (away)", person=person) if table.seat(colour).away else _("{person} (left)", person=person)
    return person


def opponents(_: Language, table: Table, result: Result, own: Player) -> str:
    """List everyone whom a player played against, with the computers that had a colour to themselves."""
    colours = [colour for colour in table.started.colours if colour not in table.rules.side(own.colour)]
    held = [player for player in table.players if player.entered or player is result.holders.get(player.colour)]
    listed = [people.at(_, table, player.person) for player in held if player.colour in colours]
    listed += [_holder(_, table, result, colour) for colour in colours if colour not in result.holders]
    return names.together(_, listed)


def _unplayed_ending(_: Language, table: Table) -> str:
    """Say why a lobby, a challenge or a rematch closed before its game began."""
    if table.ending is Ending.DECLINED:
        person = people.at(_, table, next(iter(table.invited), None))
        if table.is_rematch:
            return _("{person} declined the rematch.", person=person)
        return _("{person} declined the challenge.", person=person)
    if table.is_rematch:
        return _("The rematch has lapsed.") if table.ending is Ending.EXPIRED else _("The rematch was withdrawn.")
    if table.invited:
        return _("The challenge has lapsed.") if table.ending is Ending.EXPIRED else _("The challenge was withdrawn.")
    if table.ending is Ending.REPLACED:
        return _("A new game took this lobby’s place.")
    return names.sentences(_("This lobby has closed."), _.advice("Open another with `/sorry new`."))


def _why_it_ended(_: Language, table: Table, result: Result) -> str:
    """Say why a game ended with no winner."""
    resigned_unplayed = [player for player in table.players if player.resigned and player.no_show]
    if result.finish is Finish.DESERTED:
        return _("Everyone went away, so this game has no winner.")
    if table.ending is Ending.RESIGNED and resigned_unplayed and not result.dropouts:
        return _.plural(
            "{people} resigned before playing, so this game is in nobody’s stats.",
            "{people} resigned before playing, so this game is in nobody’s stats.",
            len(resigned_unplayed),
            people=named(_, table, resigned_unplayed),
        )
    if table.ending is Ending.REPLACED:
        return _("This game stood still, and a new one took its place.")
    if table.ending is Ending.EXPIRED and not alarms.holds_a_thread_for_nobody(table):
        return _("This game ended after 30 days without a move.")
    if table.ending is Ending.AGREED:
        return _("The players agreed to end this game.")
    if not results.sides_playing(table):
        return _("Nobody was left playing, so this game has ended.")
    if table.ending is Ending.TIME_UP:
        return _("The round’s time ran out, and this game has no winner.")
    return _("This game was ended early.")


def in_brief(_: Language, table: Table) -> str:
    """Say in one line how a game came out."""
    result = results.result_of(table)
    outcome = headline(_, table) if result.winners else _why_it_ended(_, table, result)
    return names.sentences(outcome, dropouts(_, table, result))


def without_a_winner(_: Language, table: Table) -> str:
    """Say why a table closed with no winner, and what came of it."""
    if table.game is None:
        return _unplayed_ending(_, table)
    result = results.result_of(table)
    lines = [f"**{_why_it_ended(_, table, result)}**", dropouts(_, table, result), rating_line(_, table)]
    if not table.tournament_slot:
        lines.append(None if table.ending is Ending.REPLACED else _.advice("Start another with `/sorry new`."))
    elif result.finish is Finish.DESERTED:
        lines.append(_("It gives no points in the tournament."))
    elif table.attended:
        lines += [_("In the tournament, those who stayed are placed by squares to go."), status.distances(_, table)]
    return names.lines(*lines)


def _score(_: Language, table: Table, colour: Colour) -> str:
    """Show how a colour's score adds up, in a game for points."""
    score = score_of(table.rules, table.started.board, results.winners(table)[0], colour)
    terms = [_.plural("{n} Home × {each}", "{n} Home × {each}", score.home // PER_PAWN, each=PER_PAWN)]
    if score.rivals:
        terms.append(
            _.plural("{n} left out × {each}", "{n} left out × {each}", score.rivals // PER_PAWN, each=PER_PAWN)
        )
    if score.bonus:
        terms.append(_.plural("{n} bonus", "{n} bonus", score.bonus))
    total = _.plural("**{n}** point", "**{n}** points", sum(score))
    return f"{' + '.join(terms)} = {total}"


def standings_lines(_: Language, table: Table, result: Result) -> str:
    """List the colours by place, and then the series so far and the new ratings."""
    rows = []
    for colour, place in result.places.items():
        left = to_go(table.started.board, colour)
        detail = None
        if table.rules.points:
            detail = _score(_, table, colour)
        elif left:
            detail = _.plural("{n} to go", "{n} to go", left)
        who = f"{MEDALS[place - 1]}{names.EMOJI[colour]} {_holder(_, table, result, colour)}"
        rows.append(names.labelled(_, who, detail) if detail else who)
    return names.lines(*rows, _series(_, table), rating_line(_, table))


def _series(_: Language, table: Table) -> str | None:
    def tally(counts: tuple[int, ...]) -> str:
        return ", ".join(f"{names.EMOJI[colour]}{counts[colour]}" for colour in table.started.colours)

    series = table.series
    wins = _.plural(
        "Series after {n} game: {tally}", "Series after {n} games: {tally}", series.number, tally=tally(series.wins)
    )
    points = _("Points in all: {tally}", tally=tally(series.points)) if table.rules.points else None
    return names.lines(wins, points) if series.number > 1 else None


def rating_line(_: Language, table: Table) -> str | None:
    """List each rated player's new rating and its change, if the game was rated."""
    changes = []
    for player in table.players:
        if player.rating:
            before, after = player.rating
            changes.append(f"{people.at(_, table, player.person)} {after}\u00a0({names.signed(after - before)})")
    if not changes:
        return None
    unrated = [player for player in table.players if player.entered and not player.ratable]
    note = _(
        "-# The ratings leave out {people}, since the computer had held that seat.", people=named(_, table, unrated)
    )
    return names.lines(_("Ratings: {changes}", changes=", ".join(changes)), note if unrated else None)


def turning_point(_: Language, recap: Recap) -> str | None:
    """Describe the card that turned the game the winner's way, if there was one."""
    index = recap.turning_point
    if index is None:
        return None
    winner = recap.winner
    move = recap.record.moves[index]
    return _(
        "{colour}’s {card} (card {n}) took {winner} from {before} to {after}.",
        n=index + 1,
        colour=names.colour(_, move.colour),
        card=names.card(move.card),
        winner=names.colour(_, winner),
        before=names.percent(_, recap.chances[index][winner]),
        after=names.percent(_, recap.chances[index + 1][winner]),
    )


def recap_lines(_: Language, table: Table, turns: Sequence[Turn], recap: Recap) -> str:
    """Describe a game's turning point, and if it was rated, each person's skill."""
    turned = turning_point(_, recap)
    skills = [
        names.labelled(
            _,
            f"{names.EMOJI[player.colour]} {people.at(_, table, player.person)}",
            grades.report(_, mean_loss(sum(own.values()), len(own)), own.values()),
        )
        for player, own in attribution.by_player(table, turns, recap.losses).items()
        if own and table.rated
    ]
    return names.lines(
        _("**Turning point:** {what}", what=turned) if turned else None,
        _("Skill:") if skills else None,
        *skills,
    )


def details(_: Language, table: Table, bumps: Sequence[tuple[Colour, Colour]], recap: Recap | None) -> str:
    """Describe what the final message leaves out: each colour's luck and bumps, and the shuffle's seed."""
    result = results.result_of(table)
    rows = []
    for colour in table.started.colours:
        given = sum(by is colour for by, _victim in bumps)
        taken = sum(victim is colour for _by, victim in bumps)
        luck = round(100 * recap.luck[colour]) if recap and colour in recap.luck else None
        rows += [
            f"{names.EMOJI[colour]} **{names.colour(_, colour)}** {_holder(_, table, result, colour)}",
            None
            if luck is None
            else _.plural("Luck: {luck} point", "Luck: {luck} points", abs(luck), luck=names.signed(luck)),
            _("Bumps given: {given} · Bumps taken: {taken}", given=given, taken=taken),
        ]
    luck_key = _("-# Luck is what the cards gave, against average ones, in percentage points of the chance of winning.")
    skill_key = _(
        "-# A choice that gave up 2, 4 or 8 such points is an inaccuracy, a mistake or a blunder. Skill grades the "
        "average loss: masterly, strong, solid, uneven or wild."
    )
    seed = _("Seed: `{seed}`.", seed=table.started.deck.seed)
    check = _.advice("Check every card with `/sorry export`.")
    return names.lines(
        *rows,
        luck_key if recap else None,
        skill_key if recap and table.rated else None,
        names.sentences(seed, check) if table.status is Status.FINISHED else None,
        status.fingerprint(_, table),
    )


def thread_line(_: Language, table: Table) -> str:
    """Return the line that tells a channel of a game in one of its threads."""
    link = f"<#{table.venue.channel}>"
    if table.open:
        return _(
            "🎲 {person} has opened a table of Sorry! in {link}", person=people.at(_, table, table.host), link=link
        )
    result = f"🏆 {headline(_, table)}" if table.status is Status.FINISHED else _("This game was ended early.")
    return f"{result} {link}"
