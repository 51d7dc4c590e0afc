"""A refusal in words: the reason, and what to do instead."""

from enum import StrEnum

from bot.table import holdups, lobby, seating
from bot.table.refusals import Refusal, Why, allowed
from bot.table.state import Actor, Status, Table
from bot.words import advice, names, people
from bot.words.language import Language


def _about_the_table(_: Language, why: StrEnum, table: Table, reader: Actor) -> str | None:
    """Return a refusal's text fitted to its table, or None if the general text will do.

    It suggests an action only after checking that this reader would be allowed to take it.
    """
    match why:
        case Why.NOT_YOUR_TURN:
            player = names.player(_, table, table.started.turn)
            return _("It’s not your turn yet: {player} is playing. The board will call you.", player=player)
        case Why.TOO_SOON:
            return _(
                "It is still {person}’s turn to play. You can have the computer play it {when}.",
                person=people.at(_, table, table.awaited),
                when=names.relative_time(holdups.playable_from(table) or 0),
            )
        case Why.ALREADY_DRAWN:
            drawn = names.one_stop(_("You have already drawn **{card}**.", card=names.card(table.started.hand[0])))
            return f"{drawn} {advice.what_to_do(_, table.rules, table.started.plays())}"
        case Why.NOT_HOST if table.host:
            host = people.at(_, table, table.host)
            return _("Only the host, {host}, or someone who can manage this channel may do that.", host=host)
        case Why.RESERVED | Why.NOT_INVITED | Why.NOT_SEATED | Why.NOT_STARTED if table.invited and table.open:
            if reader.user in table.invited:
                return _("This challenge is for you, on the terms shown. Press Accept or Decline.")
            invited = names.together(_, [people.at(_, table, person) for person in table.invited])
            return _("This is a challenge to {person}, and waits for their answer.", person=invited)
        case Why.NOT_SEATED | Why.NOT_STARTED if table.has_removed(reader.user):
            return refusal(_, Refusal(Why.REMOVED), reader)
        case Why.NOT_SEATED if not table.open:
            return _("That is for the people who played.")
        case Why.NOT_SEATED | Why.NOT_STARTED if allowed(seating.join, table, reader):
            return names.sentences(_("You have no seat in this game."), _.advice("Take one with `/sorry join`."))
        case Why.NOT_SEATED | Why.NOT_STARTED if table.status is Status.LOBBY and reader.user not in table.users:
            return refusal(_, Refusal(Why.FULL), reader)
        case Why.NOT_STARTED if allowed(lobby.start, table, reader):
            return names.sentences(
                _("The game has not started."), _.advice("Once everyone has joined, use `/sorry start`.")
            )
        case Why.GAME_OPEN if table.status is Status.LOBBY and allowed(seating.join, table, reader):
            return names.sentences(_("This channel already has a lobby."), _.advice("Take a seat with `/sorry join`."))
        case Why.HINTS_OFF | Why.RATED_HINTS if table.tournament_slot:
            return _("A tournament game has no hints.")
        case Why.TEAMS_NEED_FOUR:
            return _.plural(
                "Teams are two against two, and you are {n}. Press Add computer.",
                "Teams are two against two, and you are {n}. Press Add computer.",
                len(table.seats),
            )
    return None


def refusal(_: Language, error: Refusal, reader: Actor) -> str:
    """Tell a person why their action was refused, and what to do instead."""
    if error.table and (text := _about_the_table(_, error.why, error.table, reader)):
        return text
    if error.why is Why.NOT_HERE:
        channels = names.either(_, [f"<#{channel}>" for channel in error.channels])
        return _("This server keeps its games in {channels}. Start yours there.", channels=channels)
    return {
        Why.NO_GAME: names.sentences(
            _("There is no game in this channel."), _.advice("Start one with `/sorry new`, or see `/sorry games`.")
        ),
        Why.NO_FINISHED_GAME: _("No game has ended in this channel yet."),
        Why.DAMAGED: names.sentences(
            _("This game’s data is damaged, so it has been set aside."), _.advice("Start another with `/sorry new`.")
        ),
        Why.GAME_OPEN: names.sentences(_("This channel already has a game."), _.advice("See it with `/sorry board`.")),
        Why.OVER: names.sentences(_("That game is over."), _.advice("See the latest one here with `/sorry board`.")),
        Why.NOT_STARTED: names.sentences(
            _("The game has not started."), _.advice("See the lobby with `/sorry board`.")
        ),
        Why.NOT_HOST: _("Only someone who can manage this channel may do that."),
        Why.SEAT_TAKEN: _("Someone else has taken your seat, and you can only come back to your own."),
        Why.SEAT_PASSED_ON: names.sentences(
            _("Someone else finished the game in your seat."), _.advice("Start a new one with `/sorry new`.")
        ),
        Why.REMOVED: _("You are no longer in this game, and cannot join it again. You are welcome to watch."),
        Why.RESIGNED: _("You have resigned from this game, and that is final."),
        Why.NOT_AWAY: _("That player is back, so their seat is theirs."),
        Why.NO_PAUSES: _("You have used your pauses for this rated game. Another player may still have one."),
        Why.OUT_OF_TIME: _("Your time has run out, so it is too late to pause. You can still play your turn."),
        Why.NEEDS_CONSENT: names.sentences(
            _("A rated game ends early only if everyone agrees."), _.advice("To give it up, use `/sorry resign`.")
        ),
        Why.NO_CLAIM: _("You can claim the win once you have played, and every opponent has dropped out."),
        Why.STARTED: names.sentences(_("The game has already started."), _.advice("See it with `/sorry board`.")),
        Why.NOT_SEATED: _("You are watching this game, not playing it. Try Log or Chances under the board."),
        Why.ALREADY_SEATED: names.sentences(
            _("You already have a seat."), _.advice("See the game with `/sorry board`.")
        ),
        Why.FULL: _("All four seats are taken. You are welcome to watch."),
        Why.NO_FREE_SEAT: _("This game has started, and no seat is free. You can join if a player leaves."),
        Why.COLOUR_TAKEN: _("That colour is taken. Pick another."),
        Why.NO_COMPUTER: _("There is no computer at this table to remove."),
        Why.AWAY: _("The computer is holding your seat. Press I’m back."),
        Why.OWN_TURN: _("It is your own turn. That button is for the others, if you keep them waiting."),
        Why.TOO_SOON: _("That turn has not stood long enough for someone else to have it played."),
        Why.ALREADY_PINGED: _("They have already had this turn’s ping."),
        Why.OLD_BUTTON: names.sentences(
            _("The game has moved on since then. Use the newest board."), _.advice("`/sorry board` brings it down.")
        ),
        Why.DRAW_FIRST: names.sentences(_("Draw a card first."), _.advice("Press the button, or use `/draw`.")),
        Why.PAUSED: names.sentences(_("The game is paused."), _.advice("Go on with `/sorry resume`.")),
        Why.NOT_PAUSED: names.sentences(_("The game is not paused."), _.advice("See it with `/sorry board`.")),
        Why.HINTS_OFF: _("Hints are off at this table. The host can turn them on under Options."),
        Why.RATED_HINTS: _("A rated game has no hints. Next time, turn Rated off in the lobby’s Options."),
        Why.ALREADY_VOTED: _("You have already agreed. It takes effect once the others do."),
        Why.REMATCH_PLAYED: names.sentences(
            _("Another game has been played here since."), _.advice("See it with `/sorry board`.")
        ),
        Why.NOT_A_SERVER: _("That works only in a server that has added the bot."),
        Why.NOT_ADMIN: _("That takes the Manage Server permission. Ask one of this server’s admins."),
        Why.RESERVED: _("A challenge’s seats and terms are fixed."),
        Why.NOT_INVITED: _("That is for the person who was challenged."),
        Why.OWN_CHALLENGE: _("You cannot challenge yourself. Pick a friend, or challenge this bot."),
        Why.OTHER_BOT: _("Other bots cannot play. Pick a person, or challenge this bot."),
        Why.CANNOT_SEE: _("That person cannot see this channel. Challenge them in one that they can."),
        Why.NOBODY_HERE: _("Nobody else can play here. Challenge them where you both are."),
        Why.NO_CHALLENGES: names.sentences(
            _("That person has turned challenges off."), _.advice("They can still join a lobby: `/sorry new`.")
        ),
        Why.CHALLENGED_LATELY: _("That person has not accepted a challenge made within the hour. Try later."),
        Why.MANY_CHALLENGES: names.sentences(
            _("That is enough challenges for one hour."), _.advice("Try later, or open a lobby: `/sorry new`.")
        ),
        Why.NO_THREADS: _("That needs threads, which the bot can make only in a server’s text channel."),
        Why.THREAD_REFUSED: _(
            "The bot may not make a thread here. An admin can grant it **Create Public Threads**, "
            "**Send Messages in Threads** and **Attach Files**."
        ),
        Why.THREADS_FULL: _("This server has all the active threads that Discord allows. Close one, and try again."),
        Why.THREAD_LATE: _("Discord is slow to make a thread just now, so nothing was opened. Try again in a minute."),
        Why.ONE_CHANNEL: _("That needs threads, and threads need Discord: the demo shows only this one channel."),
        Why.TOURNAMENT_GAME: _(
            "A tournament game keeps its players and its terms, and runs to its end or the time limit."
        ),
        Why.NOT_YOUR_GAME: _("That is only for the people who played that game."),
        Why.BARRED: _("You are barred from Sorry! on this server. Someone with Manage Server can lift that."),
        Why.OPPONENT_BARRED: _("Someone whom you asked cannot play on this server, so nothing was opened."),
    }[Why(error.why)]


def board_not_shown(_: Language) -> str:
    """Tell a person that their action was saved, though the board could not be shown."""
    return names.sentences(
        _("That is saved, but Discord did not take the board."), _.advice("If it does not follow, use `/sorry board`.")
    )
