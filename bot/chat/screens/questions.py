"""Confirmations. Each tries its action, says what would come of it, and carries those stakes in its button."""

from discord import ButtonStyle

from bot.chat.controls import Control, Cost, Opponent, Stakes
from bot.chat.screens.message import CANCEL, Item, Message, button, rows
from bot.chat.screens.public import AGREE, CLAIM
from bot.table import clock, endings, seating, votes
from bot.table.endings import stakes
from bot.table.lobby import NewGameOptions
from bot.table.refusals import allowed
from bot.table.results import with_absences
from bot.table.state import Actor, Table
from bot.words import names, people
from bot.words.language import Language

END = Control[Stakes]("end")
RESIGN = Control[Stakes]("resign")
REPLACE = Control[NewGameOptions, Stakes, Opponent]("replace", Cost.POST)
THREAD = Control[NewGameOptions, Opponent]("thread", Cost.POST)
SOLO = Control[NewGameOptions]("solo", Cost.POST)


def _loses(after: Table, actor: Actor) -> bool:
    return any(player.dropped and player.person == actor.user for player in after.players)


def _outcome(_: Language, after: Table, actor: Actor) -> str | None:
    losers = [people.at(_, after, p.person) for p in after.players if p.dropped and p.person != actor.user]
    own = _("This counts as your loss, and it is rated.") if after.rated else _("This counts as your loss.")
    others = _("It counts as a loss for {people}.", people=names.together(_, losers)) if losers else None
    said = [own if _loses(after, actor) else None, None if after.open else others]
    return " ".join(filter(None, said)) or (_("Nobody takes a loss.") if after.game else None)


def _wait(_: Language, table: Table, actor: Actor) -> str | None:
    """How someone who is kept waiting, with no clock, gets out."""
    end = clock.runs_out(table)
    if end is None or clock.deadline(table) or table.awaited == actor.user or clock.overdue(table, actor.now):
        return None
    person, when = people.at(_, table, table.awaited), names.relative_time(end)
    return _(
        "If {person} does not play, their time runs out {when}. You can then end it as their loss.",
        person=person,
        when=when,
    )


def _claim(_: Language, table: Table) -> Item:
    return button(_("Claim the win"), CLAIM.id(table.id), ButtonStyle.success)


def end(_: Language, table: Table, actor: Actor) -> Message:
    keep, ask = button(_("Keep playing"), CANCEL.id(0)), None
    if table.rated and allowed(votes.vote_to_end, table, actor):
        ask = button(_("Ask the others"), AGREE.id(table.id), ButtonStyle.primary)
    consent = _("If everyone still playing agrees to end it, none of them loses.") if ask else None
    if ask and not allowed(endings.end, table, actor):
        alone = _("This game is rated, so you cannot end it alone. To give it up, use `/sorry resign`.")
        return Message(names.lines(alone, consent, _wait(_, table, actor)), *rows(ask, keep))
    after = endings.end(table, actor)
    question = names.lines(_("End this game for everyone? That cannot be undone."), _outcome(_, after, actor))
    if not _loses(after, actor):
        return Message(
            question,
            *rows(button(_("End the game"), END.id(table.id, stakes(after)), ButtonStyle.danger), keep),
        )
    lose = button(_("End it and lose"), END.id(table.id, stakes(after)), ButtonStyle.danger)
    return Message(names.lines(question, consent, _wait(_, table, actor)), *rows(ask, lose, keep))


def resign(_: Language, table: Table, actor: Actor) -> Message:
    after, may_claim = with_absences(seating.resign(table, actor)), allowed(endings.claim, table, actor)
    then = _("The computer plays on in your place.") if after.open else _("The game ends.")
    text = names.lines(
        f"{_('Resign? You cannot come back to this game.')} {then}",
        _outcome(_, after, actor),
        _("Your opponents have dropped out, so you could claim the win instead.") if may_claim else None,
    )
    confirm = button(_("Resign"), RESIGN.id(table.id, stakes(after)), ButtonStyle.danger)
    return Message(
        text, *rows(_claim(_, table) if may_claim else None, confirm, button(_("Keep playing"), CANCEL.id(0)))
    )


def another_table(_: Language, requested: NewGameOptions, opponent: int | None = None) -> Item:
    return button(_("Open another table"), THREAD.id(0, requested, opponent), ButtonStyle.primary)


def replace(
    _: Language, table: Table, actor: Actor, requested: NewGameOptions, opponent: int | None, instead: Item | None
) -> Message:
    after = endings.give_way(table, actor)
    offer = _("The game here has stood still since {when}. Replace it?", when=f"<t:{int(table.clock.since)}:f>")
    game = 0 if opponent else table.id  # an id has no room for both
    confirm = button(_("Replace it"), REPLACE.id(game, requested, stakes(after), opponent), ButtonStyle.danger)
    keep = button(_("Keep it"), CANCEL.id(0))
    return Message(names.lines(offer, _outcome(_, after, actor)), *rows(instead, confirm, keep))


def only_in_private(_: Language, requested: NewGameOptions) -> Message:
    why = _(
        "Only you can see the bot’s answers here, because this server does not give you **Use External Apps**. "
        "So nobody could join, but you can play the computer. To play friends, use a DM, or have the bot added."
    )
    return Message(why, *rows(button(_("Play the computer"), SOLO.id(0, requested), ButtonStyle.success)))
