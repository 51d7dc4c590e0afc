"""The privacy policy, being left alone, and being forgotten."""

from discord import ButtonStyle

from bot.chat import controls
from bot.chat.handlers.call import Call
from bot.chat.screens.message import Item, button, confirmation, rows, switch
from bot.store import games, preferences
from bot.table.challenges import decline
from bot.table.refusals import allowed
from bot.words import manual


async def _challenges_switch(call: Call) -> Item:
    _, on = call.language, await preferences.ACCEPTS_CHALLENGES.get(call.tables.database, call.user)
    return switch(_, _("Challenges to me"), on, controls.CHALLENGES.id(0, not on))


async def show_privacy(call: Call) -> None:
    _ = call.language
    buttons = rows(await _challenges_switch(call), button(_("Forget me"), controls.ASK_TO_FORGET.id(0)))
    await call.tell(manual.privacy_text(_, call.config.contact, call.config.privacy_url), *buttons)


async def set_challenges(call: Call, on: bool) -> None:
    """Pressed on a challenge to oneself, it also declines that."""
    _ = call.language
    await preferences.ACCEPTS_CHALLENGES.set(call.tables.database, call.user, on)
    if call.game and allowed(decline, await call.table(), call.actor):
        await call.act(decline)
    said = (
        _("People can challenge you.") if on else _("Nobody can challenge you now. `/sorry privacy` has this switch.")
    )
    await call.tell(said, *rows(await _challenges_switch(call)), in_place=True)


async def ask_to_forget(call: Call) -> None:
    _ = call.language
    question = _(
        "Remove your id and your name from everything this bot stores, on every server? You leave your open games, "
        "and your ratings and stats are deleted. That cannot be undone."
    )
    confirm = button(_("Forget me"), controls.FORGET.id(0), ButtonStyle.danger)
    await call.tell(confirmation(question, confirm, _("Cancel")))


async def forget(call: Call) -> None:
    _ = call.language
    wiped = await call.privacy.forget(call.user)
    done = _("Done. Nothing stored holds your id or your name now.")
    if not wiped:
        done = _(
            "Your id and your name are removed. Their last traces will be wiped from the database’s files in the "
            "next few minutes, or once any backup or export has ended."
        )
    await call.tell(done, in_place=True)
    if not call.venue.member and await games.open_in(call.tables.database, call.channel):
        await call.act(lambda table, _actor: table, again=True)  # only this press can tell the others
