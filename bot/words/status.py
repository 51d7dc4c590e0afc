"""Where a table stands, in words: its lobby and whose turn it is."""

from dataclasses import replace

from bot.table import alarms, challenges, clock
from bot.table.lobby import first_person, will_be_rated
from bot.table.state import MAX_SEATS, Need, NoticeKind, Pace, Table, Tip
from bot.table.venue import Place
from bot.words import manual, names, people
from bot.words.language import Language
from engine.board import Colour, to_go
from engine.cards import Card, seed_hash


def pace_here(_: Language, table: Table, which: Pace) -> str:
    """Name a pace by what it does where this table is."""
    if not table.venue.clockless:
        return names.pace(_, which)
    if which is Pace.FAST:
        return _("No clock; cards are drawn for all")
    if which is not Pace.SLOW:
        return names.pace(_, Pace.NONE)
    if table.venue.solitary:
        return _("No clock; straight on to your next choice")
    return _("No clock; each move pings the next player")


def pace(_: Language, table: Table) -> str:
    """Describe a table's pace. There is no clock for one person against computers."""
    name = pace_here(_, table, table.options.pace)
    timed = table.options.pace is not Pace.NONE and not table.venue.clockless
    return _("{pace}, unless you play alone", pace=name) if timed and not (table.shared or table.invited) else name


def _terms(_: Language, table: Table) -> str:
    """Say whether a game will be rated, and who goes first."""
    options = table.options
    first = first_person(table)
    rated_texts = {True: _("Rated"), False: _("Not rated"), None: _("Rated if you are on different teams")}
    rated = rated_texts[will_be_rated(table)]
    if options.rated and table.venue.server and len(table.users) == 1:
        rated = _("Not rated unless an opponent joins")
    goes = _("{person} goes first", person=people.at(_, table, first))
    if table.first is not None:
        goes = _("{person} goes first", person=names.sitter(_, table, table.seat(table.first)))
    elif options.first not in (None, first):
        named = people.at(_, table, options.first)
        goes = _("{person} goes first unless {other} joins", person=people.at(_, table, first), other=named)
    return f"{rated} · {goes}"


def lobby(_: Language, table: Table) -> str:
    """Describe a lobby: its rules, who is seated, and what to do next."""
    rows = []
    for seat in table.seats:
        host = " · " + _("host") if seat.user is not None and seat.user == table.host else ""
        who = names.sitter(_, table, seat) + host
        rows.append(f"🎲 {who}" if seat.colour is None else names.labelled(_, names.marked(_, seat.colour), who))
    free = MAX_SEATS - len(table.seats)
    seats = _.plural("{n} seat is free.", "{n} seats are free.", free) if free else _("The table is full.")
    if table.rules.teams:
        ready = _("Red and Yellow play Blue and Green: pick a colour to pick a side.")
    elif len(table.seats) > 1:
        ready = _("Anyone seated can press Start.")
    else:
        ready = _("Wait for a friend, or press Start to play the computer.")
    ready = _("Press Start when you are ready.") if table.venue.solitary else f"{seats} {ready}"
    title = _("## A game of Sorry!")
    return names.lines(
        title,
        f"**{names.ways(_, table.rules)}** · {pace(_, table)}",
        *rows,
        ready,
        f"-# {_terms(_, table)}",
    )


def challenge(_: Language, table: Table) -> str:
    """Describe a challenge or a rematch that waits for its answers."""
    seated = replace(table, seats=table.seats + table.held_seats)
    host = people.at(_, table, table.host)
    invited = names.together(_, [people.at(_, table, person) for person in table.invited])
    if table.is_rematch:
        title = _(
            "## 🔁 A rematch\n**{host}** asks for another game. Waiting for **{people}**.", host=host, people=invited
        )
    else:
        title = _("## ⚔️ A challenge\n**{host}** challenges **{person}** to a game of Sorry!", host=host, person=invited)
    lapses = _("It lapses {when}.", when=names.relative_time(challenges.lapses_at(table)))
    computers = [names.sitter(_, table, seat) for seat in table.seats if seat.user is None]
    return names.lines(
        title,
        " · ".join([f"**{names.ways(_, table.rules)}**", pace(_, table), *computers]),
        f"-# {_terms(_, seated)} · {lapses}",
    )


def _whose_turn(_: Language, table: Table) -> str:
    """Say who is next and what they must do, or why the game is paused."""
    game = table.started
    last = table.history.recent[-1].move if table.history.recent else None
    player = names.player(_, table, game.turn)
    match table.need:
        case Need.RESUME if table.attended:
            by = people.at(_, table, table.clock.paused_by)
            return _(
                "⏸️ **Paused** by {person}. {player} is next, once a player presses Resume.", person=by, player=player
            )
        case Need.RESUME if table.users:
            return _("⏸️ **Paused:** nobody is left playing. Those who are away can press I’m back.")
        case Need.RESUME if table.tournament_slot:
            return _("⏸️ **Paused:** nobody is left playing.")
        case Need.RESUME if alarms.holds_a_thread_for_nobody(table):
            when = names.relative_time(clock.idle_from(table) + alarms.EMPTY_THREAD_LIFE)
            return _("⏸️ **Paused:** everyone has left. It ends {when}, unless someone takes the free seat.", when=when)
        case Need.RESUME:
            return names.sentences(
                _("⏸️ **Paused:** everyone has left. Take the free seat to play on."),
                _.advice("`/sorry new` starts afresh."),
            )
        case Need.COMPUTER:
            return _("{player} is next…", player=player)
        case Need.FORCED:
            return _("{player} drew **{card}**, and has no choice…", player=player, card=names.card(game.hand[0]))
        case Need.PLAY:
            return names.one_stop(_("{player}, play your **{card}**.", player=player, card=names.card(game.hand[0])))
        case Need.HAND:
            return _("{player}, play a card from your hand.", player=player)
    if last and (last.colour, last.card) == (game.turn, Card.TWO):
        return _("{player}, a 2 draws again.", player=player)
    return _("{player}, draw a card.", player=player)


def legend(_: Language, table: Table) -> str:
    """List who has each shape of pawn, and how far they have to go."""

    def entry(colour: Colour) -> str:
        seat = table.seat(colour)
        who = "🤖" if seat.user is None else names.sitter(_, table, seat)
        return f"{names.EMOJI[colour]}{who} **{to_go(table.started.board, colour)}**".replace(" ", "\u00a0")

    return "-# " + _("To go: {players}", players=", ".join(map(entry, table.started.colours)))


def distances(_: Language, table: Table) -> str:
    """List how far each colour has to go and who plays it, with the colours named."""

    def entry(colour: Colour) -> str:
        seat = table.seat(colour)
        who = "🤖" if seat.user is None else names.sitter(_, table, seat)
        return f"**{to_go(table.started.board, colour)}** {names.marked(_, colour)} {who}".replace(" ", "\u00a0")

    return "-# " + _("Squares to go: {players}", players=" · ".join(map(entry, table.started.colours)))


def _cannot_post_warning(_: Language, table: Table) -> str | None:
    """Return a warning and its cure, if the bot cannot post where the game is."""
    if not table.venue.shut_out:
        return None
    cure = _("An admin can check its permissions, and end any time-out.")
    if table.venue.guest_of:
        cure = _("It has been removed from this server, and someone with Manage Server can add it again.")
    elif table.venue.place is Place.THREAD and table.venue.permitted:
        cure = _("Mention it to add it to this thread, or ask a moderator to unlock the thread or end its time-out.")
    return names.sentences(
        _("⚠️ The bot cannot post here, so there is no clock. {cure}", cure=cure), _.advice("Then use `/sorry board`.")
    )


def _notice(_: Language, table: Table) -> str | None:
    """Say who last changed something at the table. It is shown for one round of turns."""
    notice = table.notice
    options = table.options
    if notice is None or table.history.turns >= notice.turn + len(table.seats):
        return None
    return {
        NoticeKind.RESUMED: _("{person} resumed the game."),
        NoticeKind.PACE: _("{person} changed the pace. {pace}."),
        NoticeKind.LANGUAGE: _("{person} changed the language."),
        NoticeKind.HINTS: _("{person} turned hints on.") if options.hints else _("{person} turned hints off."),
        NoticeKind.LEFT: _("{person} left the game."),
        NoticeKind.RESIGNED: _("{person} resigned."),
        NoticeKind.FREED: _("{person} freed the seat of a player who was away."),
        NoticeKind.PLAYED_FOR: _("{person} had the computer play a turn that had stood too long."),
    }[notice.kind].format(person=people.at(_, table, notice.person), pace=pace_here(_, table, options.pace))


def _tips(_: Language, table: Table) -> list[str]:
    tips = dict.fromkeys(Tip(tip) for tip, _colour, _turn in table.history.tips)
    return [f"💡 {manual.tip(_, tip, table.rules)}" for tip in tips]


def _votes(_: Language, table: Table) -> str:
    """List who is in favour of ending the game, and of a new pace."""

    def named(voters: tuple[int, ...]) -> str:
        return names.together(_, [people.at(_, table, person) for person in voters])

    votes = table.votes
    ending = _("🏳️ In favour of ending the game here: {people}.", people=named(votes.to_end))
    pace = _(
        "⏱️ In favour of a new pace ({pace}): {people}.", pace=names.pace(_, votes.pace), people=named(votes.for_pace)
    )
    return names.lines(ending if votes.to_end else None, pace if votes.for_pace else None)


def _time_left(_: Language, table: Table) -> str | None:
    """Say when the turn is due. A reserve is spoken of only once its player has begun to use it."""
    play_by = clock.play_by(table)
    if play_by is None:
        return None
    when = names.relative_time(play_by)
    reserve = clock.reserve_left(table)
    if play_by == clock.round_ends_first(table):
        return _("⏳ The round ends {when}, and the nearest to Home wins.", when=when)
    if not reserve:
        return _("Time runs out {when}.", when=when)
    if table.clock.on_reserve:
        return _("⏳ {person}’s reserve runs out {when}.", person=people.at(_, table, table.awaited), when=when)
    day = _("Due {when}.", when=when)
    left = _("Reserve left: {time}.", time=names.reserve(_, reserve))
    return day if reserve == clock.RESERVE else names.sentences(day, left)


def turn(_: Language, table: Table) -> str:
    """Say who is next and what they must do, with any tips, votes and small print."""
    notes = [_notice(_, table), _time_left(_, table), _cannot_post_warning(_, table)]
    if table.history.hinted:
        notes.append(_("{colour} used a hint.", colour=names.colour(_, table.started.turn)))
    return names.lines(*_tips(_, table), _votes(_, table), _whose_turn(_, table), *names.small(filter(None, notes)))


def fingerprint(_: Language, table: Table) -> str:
    """Show the hash of the seed, against which the shuffle can be checked after the game."""
    return _("Shuffle fingerprint (SHA-256): `{hash}`", hash=seed_hash(table.started.deck.seed))


def opening(_: Language, table: Table) -> str:
    """Describe the game's goal and terms, for the boards of its first round."""
    terms = [names.ways(_, table.rules), _("Rated") if table.may_be_rated else _("Not rated")]
    if table.series.number > 1:
        terms.append(_("Game {n} of the series", n=table.series.number))
    if slot := table.tournament_slot:
        terms.append(names.tournament_stage(_, slot))
    goal = _.plural(
        "**To win,** bring your {n} pawn round the board and Home first.",
        "**To win,** bring your {n} pawns round the board and Home first.",
        table.rules.pawns,
    )
    if table.rules.teams:
        goal = _("**To win,** bring all your team’s pawns round the board and Home first.")
    return names.lines(goal if table.series.number == 1 else None, f"-# {' · '.join(terms)}")
