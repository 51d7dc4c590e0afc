"""The privacy policy, being left alone, and being forgotten."""

from discord import ButtonStyle

from bot.chat import controls
from bot.chat.context import Context
from bot.chat.screens.message import Item, button, confirmation, rows, switch
from bot.store import games, preferences
from bot.table.challenges import decline
from bot.table.refusals import allowed
from bot.words import manual


async def _challenges_switch(context: Context) -> Item:
    _, on = context.language, await preferences.ACCEPTS_CHALLENGES.get(context.tables.database, context.user)
    return switch(_, _("Challenges to me"), on, controls.CHALLENGES.id(0, not on))


async def show_privacy(context: Context) -> None:
    _ = context.language
    buttons = rows(await _challenges_switch(context), button(_("Forget me"), controls.ASK_TO_FORGET.id(0)))
    await context.tell(manual.privacy_text(_, context.config.contact, context.config.privacy_url), *buttons)


async def set_challenges(context: Context, on: bool) -> None:
    """Pressed on a challenge to oneself, it also declines that."""
    _ = context.language
    await preferences.ACCEPTS_CHALLENGES.set(context.tables.database, context.user, on)
    if context.game and allowed(decline, await context.table(), context.actor):
        await context.act(decline)
    said = (
        _("People can challenge you.") if on else _("Nobody can challenge you now. `/sorry privacy` has this switch.")
    )
    await context.tell(said, *rows(await _challenges_switch(context)), in_place=True)


async def ask_to_forget(context: Context) -> None:
    _ = context.language
    question = _(
        "Remove your id and your name from everything this bot stores, on every server? You leave your open games, "
        "and your ratings and stats are deleted. That cannot be undone."
    )
    confirm = button(_("Forget me"), controls.FORGET.id(0), ButtonStyle.danger)
    await context.tell(confirmation(question, confirm, _("Cancel")))


async def forget(context: Context) -> None:
    _ = context.language
    wiped = await context.privacy.forget(context.user)
    done = _("Done. Nothing stored holds your id or your name now.")
    if not wiped:
        done = _(
            "Your id and your name are removed. Their last traces will be wiped from the database’s files in the "
            "next few minutes, or once any backup or export has ended."
        )
    await context.tell(done, in_place=True)
    if not context.venue.member and await games.open_in(context.tables.database, context.channel):
        await context.act(lambda table, _actor: table, again=True)  # only this press can tell the others
