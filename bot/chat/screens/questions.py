"""Confirmations. Each tries its action, says what would come of it, and carries a digest of that in its button."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.controls import Control, Cost, Opponent, Stakes
from bot.chat.screens.message import CANCEL, Item, Message, button, rows
from bot.chat.screens.public import AGREE, CLAIM
from bot.table import clock, endings, seating, votes
from bot.table.endings import stakes
from bot.table.lobby import NewGameOptions
from bot.table.refusals import allowed
from bot.table.results import result_of, with_absences
from bot.table.state import Actor, Table
from bot.words import names, outlook, people
from bot.words.language import Language

END = Control[Stakes]("end")
RESIGN = Control[Stakes]("resign")
REPLACE = Control[NewGameOptions, Stakes, Opponent]("replace", Cost.POST)
THREAD = Control[NewGameOptions, Opponent]("thread", Cost.POST)
SOLO = Control[NewGameOptions]("solo", Cost.POST)


def _loses(after: Table, actor: Actor) -> bool:
    """Return whether the person who acts would take a result for having dropped out."""
    placing = result_of(after).of(actor.user) if after.game else None
    return placing is not None and placing.player.dropped


def _waiting_advice(_: Language, table: Table, actor: Actor) -> str | None:
    """Say when the awaited player's time runs out, to someone who is kept waiting in a game with no running clock."""
    end = clock.runs_out(table)
    if end is None or clock.deadline(table) or table.awaited == actor.user or clock.overdue(table, actor.now):
        return None
    person = people.at(_, table, table.awaited)
    when = names.relative_time(end)
    return _(
        "If {person} does not play, their time runs out {when}. You can then end it as their loss.",
        person=person,
        when=when,
    )


def _claim_button(_: Language, table: Table) -> Item:
    return button(_("Claim the win"), CLAIM.id(table.id), ButtonStyle.success)


def end(_: Language, table: Table, actor: Actor) -> Message:
    """Ask whether to end the game. In a rated game, also offer to ask the others to agree."""
    keep = button(_("Keep playing"), CANCEL.id(0))
    ask = None
    if table.rated and allowed(votes.vote_to_end, table, actor):
        ask = button(_("Ask the others"), AGREE.id(table.id), ButtonStyle.primary)
    consent = _("If everyone still playing agrees to end it, none of them loses.") if ask else None
    if ask and not allowed(endings.end, table, actor):
        alone = names.sentences(
            _("This game is rated, so you cannot end it alone."), _.advice("To give it up, use `/sorry resign`.")
        )
        return Message(names.lines(alone, consent, _waiting_advice(_, table, actor)), *rows(ask, keep))
    after = endings.end(table, actor)
    question = names.lines(
        _("End this game for everyone? That cannot be undone."), outlook.of_ending(_, after, actor.user)
    )
    if not _loses(after, actor):
        return Message(
            question,
            *rows(button(_("End the game"), END.id(table.id, stakes(after)), ButtonStyle.danger), keep),
        )
    lose = button(_("End it and lose"), END.id(table.id, stakes(after)), ButtonStyle.danger)
    return Message(names.lines(question, consent, _waiting_advice(_, table, actor)), *rows(ask, lose, keep))


def resign(_: Language, table: Table, actor: Actor, offers: Sequence[Item] = ()) -> Message:
    """Ask whether to resign, and offer to claim the win instead if that is possible. `offers` are further buttons."""
    after = with_absences(seating.resign(table, actor))
    may_claim = allowed(endings.claim, table, actor)
    then = _("The computer plays on in your place.") if after.open else _("The game ends.")
    text = names.lines(
        names.sentences(_("Resign? You cannot come back to this game."), then),
        outlook.of_ending(_, after, actor.user),
        _("Your opponents have dropped out, so you could claim the win instead.") if may_claim else None,
    )
    confirm = button(_("Resign"), RESIGN.id(table.id, stakes(after)), ButtonStyle.danger)
    return Message(
        text,
        *rows(
            _claim_button(_, table) if may_claim else None, confirm, *offers, button(_("Keep playing"), CANCEL.id(0))
        ),
    )


def another_table(_: Language, requested: NewGameOptions, opponent: int | None = None) -> Item:
    """Return the button that opens the requested table in a thread."""
    return button(_("Open another table"), THREAD.id(0, requested, opponent), ButtonStyle.primary)


def replace(
    _: Language, table: Table, actor: Actor, requested: NewGameOptions, opponent: int | None, instead: Item | None
) -> Message:
    """Ask whether to replace a stalled game. `instead` is a button that offers another choice."""
    after = endings.end_for_new_game(table, actor)
    # Translators: here {when} is a date and a time of day.
    offer = _("The game here has stood still since {when}. Replace it?", when=f"<t:{int(table.clock.since)}:f>")
    if endings.is_own_lobby(table, actor):
        offer = _("You have a lobby here that nobody else has joined. Replace it?")
    game = 0 if opponent else table.id  # a custom id has no room for both a game's id and an opponent's
    confirm = button(_("Replace it"), REPLACE.id(game, requested, stakes(after), opponent), ButtonStyle.danger)
    keep = button(_("Keep it"), CANCEL.id(0))
    return Message(names.lines(offer, outlook.of_ending(_, after, actor.user)), *rows(instead, confirm, keep))


def only_in_private(_: Language, requested: NewGameOptions) -> Message:
    """Explain that this server forces the bot's answers to be private, and offer a game against the computer."""
    why = _(
        "Only you can see the bot’s answers here, because this server does not give you **Use External Apps**. "
        "So nobody could join, but you can play the computer. To play friends, use a DM, or have the bot added."
    )
    return Message(why, *rows(button(_("Play the computer"), SOLO.id(0, requested), ButtonStyle.success)))
