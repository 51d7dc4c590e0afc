"""The texts of pings. Each has to make sense on a lock screen, which shows no markdown and no Discord times."""

from collections.abc import Iterable

from bot.table import alarms, clock, holdups
from bot.table.state import MISSES_ALLOWED, By, Need, PingReason, Summons, Table
from bot.words import finale, names, people, story
from bot.words.language import Language
from engine.board import COLOUR_OF, letter
from engine.moves import Kind


def _mentions(called: Iterable[int]) -> str:
    return " ".join(map(people.mention, called))


def _what_happened(_: Language, table: Table) -> str | None:
    """Say the last thing that was done to the player to move since they last chose, if anything was."""
    own = table.started.turn
    for turn in reversed(story.unseen_turns(table)):
        move = turn.move
        if move.colour is own:
            if turn.by is By.CLOCK:
                return _("The computer played a turn that you missed.")
            continue
        colour = names.colour(_, move.colour)
        if bumped := sorted(letter(pawn) for pawn, _square in move.bumped if COLOUR_OF[pawn] is own):
            return _("{colour} bumped your {pawns}.", colour=colour, pawns=names.together(_, bumped))
        if move.kind is Kind.SWAP and move.target is not None and COLOUR_OF[move.target] is own:
            return _("{colour} swapped places with your {pawn}.", colour=colour, pawn=letter(move.target))
    return None


def _card_to_play(_: Language, table: Table) -> str | None:
    """Name the card that is face up. A hand is never named."""
    if table.need is not Need.PLAY:
        return None
    return names.one_stop(_("Your card is {card}.", card=names.card(table.started.hand[0])))


def _what_is_at_stake(_: Language, table: Table, now: float) -> str:
    """Say what the player to move will lose, and when, unless they play."""
    if (playable := holdups.playable_from(table)) is not None:
        if playable <= now:
            return _("The others can now have the computer play it.")
        return _("In about {time}, the others can have the computer play it.", time=names.duration(_, playable - now))
    end = clock.runs_out(table) or now
    left = names.duration(_, end - now)
    if clock.deadline(table) is None:
        return _("In about {time}, the game can be ended as your loss.", time=left)
    if alarms.warning_to_come(table):
        return _(
            "In about {time}, you start to use your reserve of {reserve}.",
            time=names.duration(_, max(0, clock.turn_time_ends(table) - now)),
            reserve=names.duration(_, clock.reserve_left(table)),
        )
    player = table.player(table.awaited)
    if table.mover.missed + 1 < MISSES_ALLOWED:
        return _("The computer plays it in about {time}. Miss the next one too, and it takes your seat.", time=left)
    if player and player.entered:
        return _("In about {time}, the computer takes your seat, and that can cost you the game.", time=left)
    return _("In about {time}, the computer takes your seat.", time=left)


def turn(_: Language, table: Table, now: float, *, reminder: bool) -> str:
    """Tell a player that it is their turn, in which game, and what has happened. A reminder adds what is at stake."""
    call = _(
        "{person}, it’s your turn in Sorry! against {opponents}.",
        person=people.mention(table.awaited),
        opponents=names.opponents(_, table, table.awaited),
    )
    news = _what_happened(_, table)
    if reminder:
        return " ".join(filter(None, [call, news, _what_is_at_stake(_, table, now)]))
    return " ".join(filter(None, [call, news or _card_to_play(_, table)]))


def gone_away(_: Language, table: Table, person: int) -> str:
    """Tell a player that the computer has their seat, and how to get it back."""
    return _(
        "{person}, you missed two turns in Sorry! against {opponents}, so the computer has your seat. "
        "To take it back, press I’m back under the board.",
        person=people.mention(person),
        opponents=names.opponents(_, table, person),
    )


def _ending(_: Language, table: Table, called: Summons) -> str:
    """Tell those who were not looking how their game came out, and any who will sit out how to come back."""
    lines = []
    if called.people:
        over = _("{people}, your game of Sorry! is over.", people=_mentions(called.people))
        if len(called.people) == 1:
            opponents = names.opponents(_, table, called.people[0])
            over = _(
                "{person}, your game of Sorry! against {opponents} is over.",
                person=_mentions(called.people),
                opponents=opponents,
            )
        lines.append(f"{over} {finale.in_brief(_, table)}")
    if called.sitting_out and table.tournament_slot:
        lines.append(
            _.plural(
                "{people}, you were not playing at the end, so you sit out the Sorry! tournament’s next round. "
                "To play it, press Join in {link} before it starts.",
                "{people}, you were not playing at the end, so you sit out the Sorry! tournament’s next round. "
                "To play it, press Join in {link} before it starts.",
                len(called.sitting_out),
                people=_mentions(called.sitting_out),
                link=f"<#{table.tournament_slot.channel}>",
            )
        )
    return names.lines(*lines)


def summons(_: Language, table: Table, called: Summons) -> str:
    """Call people to a table, other than for their turn."""
    if called.reason is PingReason.ENDED:
        return _ending(_, table, called)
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
    }[called.reason].format(people=_mentions(called.people), other="".join(others[-1:]))
