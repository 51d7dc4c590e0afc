"""The texts of pings. Each has to make sense on a lock screen, which shows no markdown and no Discord times."""

from collections.abc import Sequence

from bot.table import alarms, clock, holdups, results
from bot.table.state import MISSES_ALLOWED, By, Need, PingReason, Summons, Table, TournamentSlot
from bot.words import finale, names, people, story
from bot.words.language import Language
from engine.board import COLOUR_OF, letter
from engine.moves import Kind


def _missed_turn(_: Language, table: Table) -> str | None:
    own = [turn for turn in story.unseen_turns(table) if turn.move.colour is table.started.turn]
    return _("The computer played a turn that you missed.") if any(turn.by is By.CLOCK for turn in own) else None


def _what_was_done_to_them(_: Language, table: Table) -> str | None:
    """Say the last thing that another colour did to the pawns of the player to move, since they last chose."""
    own = table.started.turn
    for move in (turn.move for turn in reversed(story.unseen_turns(table)) if turn.move.colour is not own):
        colour = names.colour(_, move.colour)
        if bumped := sorted(letter(pawn) for pawn, _square in move.bumped if COLOUR_OF[pawn] is own):
            return _.plural(
                "{colour} bumped your {pawns}.",
                "{colour} bumped your {pawns}.",
                len(bumped),
                colour=colour,
                pawns=names.together(_, bumped),
            )
        if move.kind is Kind.SWAP and move.target is not None and COLOUR_OF[move.target] is own:
            return _("{colour} swapped places with your {pawn}.", colour=colour, pawn=letter(move.target))
    return None


def _card_to_play(_: Language, table: Table) -> str | None:
    """Name the card that is face up. A hand is never named."""
    if table.need is not Need.PLAY:
        return None
    return names.one_stop(_("Your card is {card}.", card=names.card(table.started.hand[0])))


def _end_of_round(_: Language, table: Table, now: float) -> str | None:
    """Warn of the end of a league's round, if it could cut this turn short."""
    ends = clock.round_ends_first(table)
    if ends is None:
        return None
    return _(
        "In about {time}, the round ends, and the nearest to Home wins.", time=names.duration(_, max(0, ends - now))
    )


def _who_plays_it(_: Language, table: Table, now: float) -> str:
    """Say when the computer will play this turn, or when the others can have it do so."""
    playable = holdups.playable_from(table)
    if playable is None:
        return _(
            "The computer plays this turn in about {time}.",
            time=names.duration(_, (clock.deadline(table) or now) - now),
        )
    if playable <= now:
        return _("The others can now have the computer play it.")
    return _("In about {time}, the others can have the computer play it.", time=names.duration(_, playable - now))


def _cost_of_missing_it(_: Language, table: Table) -> str:
    player = table.player(table.awaited)
    if table.mover.missed + 1 < MISSES_ALLOWED:
        return _("Miss the next one too, and it takes your seat.")
    if player and player.entered:
        return _("It then takes your seat, and that can cost you the game.")
    return _("It then takes your seat.")


def _what_is_at_stake(_: Language, table: Table, now: float) -> str:
    """Say what the player to move will lose, and when, unless they play."""
    end = clock.runs_out(table)
    if end is not None and clock.deadline(table) is None:
        return _("In about {time}, the game can be ended as your loss.", time=names.duration(_, end - now))
    if alarms.warning_to_come(table):
        return _(
            "In about {time}, you start to use your reserve of {reserve}.",
            time=names.duration(_, max(0, clock.turn_time_ends(table) - now)),
            reserve=names.reserve(_, clock.reserve_left(table)),
        )
    return f"{_who_plays_it(_, table, now)} {_cost_of_missing_it(_, table)}"


def turn(_: Language, table: Table, now: float, *, reminder: bool) -> str:
    """Tell a player that it is their turn, in which game, and what has happened. A reminder adds what is at stake."""
    call = _("{person}, it’s your turn in Sorry! against {opponents}.")
    if table.tournament_slot:
        call = _("{person}, it’s your turn in the Sorry! tournament, against {opponents}.")
    call = call.format(person=people.mention(table.awaited), opponents=names.seated_opponents(_, table, table.awaited))
    news = names.sentences(_missed_turn(_, table), _what_was_done_to_them(_, table))
    if reminder:
        return names.sentences(call, news, _end_of_round(_, table, now) or _what_is_at_stake(_, table, now))
    return names.sentences(call, news or _card_to_play(_, table), _end_of_round(_, table, now))


def gone_away(_: Language, table: Table, person: int) -> str:
    """Tell a player that the computer has their seat, and how to get it back."""
    return _(
        "{person}, you have missed too many turns in Sorry! against {opponents}, so the computer has your seat. "
        "To take it back, press I’m back under the board.",
        person=people.mention(person),
        opponents=names.seated_opponents(_, table, person),
    )


def _result(_: Language, table: Table, told: Sequence[int]) -> str:
    """Tell those who were not looking which game is over, and how it came out."""
    player = table.player(told[0])
    if player and len(told) == 1:
        opponents = finale.opponents(_, table, results.result_of(table), player)
        over = _(
            "{person}, your game of Sorry! against {opponents} is over.",
            person=people.mentions(told),
            opponents=opponents,
        )
    else:
        players = finale.named(_, table, table.players)
        over = _(
            "{people}, the game of Sorry! between {players} is over.", people=people.mentions(told), players=players
        )
    return names.sentences(over, finale.in_brief(_, table))


def _sitting_out(_: Language, absent: Sequence[int], slot: TournamentSlot) -> str:
    return _.plural(
        "{people}, you were not playing at the end, so you sit out the rest of the Sorry! tournament. "
        "To play on, press Join in {link} before its next round starts.",
        "{people}, you were not playing at the end, so you sit out the rest of the Sorry! tournament. "
        "To play on, press Join in {link} before its next round starts.",
        len(absent),
        people=people.mentions(absent),
        link=f"<#{slot.channel}>",
    )


def summons(_: Language, table: Table, called: Summons) -> str:
    """Call people to a table, other than for their turn."""
    if called.reason is PingReason.ENDED:
        slot = table.tournament_slot
        return names.lines(
            _result(_, table, called.people) if called.people else None,
            _sitting_out(_, called.sitting_out, slot) if called.sitting_out and slot else None,
        )
    if called.reason is PingReason.WOKEN:
        return _.plural(
            "{people}, your game of Sorry! goes on. The clock waits about {time} for your next move.",
            "{people}, your game of Sorry! goes on. The clock waits about {time} for your next moves.",
            len(called.people),
            people=people.mentions(called.people),
            time=names.duration_rounded_down(_, table.clock.grace),
        )
    others = [people.at(_, table, person) for person in table.users if person not in called.people]
    challenged = _("{people}, {other} challenges you to a game of Sorry!")
    accepted = _("{people}, {other} has accepted your challenge. Your game of Sorry! has begun.")
    if table.is_rematch:
        others = [people.at(_, table, table.host)]
        challenged = _("{people}, {other} asks for a rematch in Sorry!")
        accepted = _("{people}, your rematch in Sorry! has begun.")
    return {
        PingReason.CHALLENGED: challenged,
        PingReason.ACCEPTED: accepted,
        PingReason.JOINED: _("{people}, {other} has joined your game of Sorry!"),
        PingReason.SEATED: _("{people}, your table in the Sorry! tournament is ready."),
        PingReason.BOT_BACK: _(
            "{people}, the bot is back, and your game of Sorry! goes on. The clock waits ten minutes."
        ),
    }[called.reason].format(people=people.mentions(called.people), other="".join(others[-1:]))
