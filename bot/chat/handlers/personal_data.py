"""Showing the privacy policy, turning challenges off, and removing a person's data."""

from bot.chat.context import Context
from bot.chat.controls import Control, Cost
from bot.chat.routes import Routes
from bot.chat.screens.lobby import CHALLENGES
from bot.chat.screens.message import Item, button, confirmation, rows, switch
from bot.store import games, preferences
from bot.table.challenges import decline
from bot.table.refusals import allowed
from bot.words import manual, names

PRIVACY = Control[()]("privacy", for_anyone=True)
ASK_TO_FORGET = Control[()]("unknow", for_anyone=True)
FORGET = Control[()]("forget", Cost.EXPORT, for_anyone=True)

routes = Routes()


async def _challenges_switch(context: Context) -> Item:
    _ = context.language
    on = await preferences.ACCEPTS_CHALLENGES.get(context.database, context.user)
    return switch(_, _("Challenges to me"), on, CHALLENGES.id(0, not on))


@routes.on(PRIVACY)
@routes.command("sorry privacy", "Read what the bot stores", for_anyone=True)
async def show_privacy(context: Context) -> None:
    _ = context.language
    buttons = rows(await _challenges_switch(context), button(_("Forget me"), ASK_TO_FORGET.id(0)))
    await context.tell(manual.privacy_text(_, context.core.config.contact, context.core.config.privacy_url), *buttons)


@routes.on(CHALLENGES)
async def set_challenges(context: Context, on: bool) -> None:
    """Turn challenges to this person on or off. If pressed on a challenge to them, also decline it."""
    _ = context.language
    await preferences.ACCEPTS_CHALLENGES.set(context.database, context.user, on)
    if context.game and allowed(decline, await context.table(), context.actor):
        await context.act(decline)
    if on:
        text = _("People can challenge you.")
    else:
        text = names.sentences(_("Nobody can challenge you now."), _.advice("`/sorry privacy` has this switch."))
    await context.tell(text, *rows(await _challenges_switch(context)), in_place=True)


@routes.on(ASK_TO_FORGET)
@routes.command("sorry forget", "Remove your id and name from everything stored", for_anyone=True)
async def ask_to_forget(context: Context) -> None:
    _ = context.language
    question = _(
        "Remove your id and your name from everything this bot stores, on every server? You leave your open games, "
        "and your ratings and stats are deleted. That cannot be undone."
    )
    await context.tell(
        confirmation(_, names.sentences(question, manual.what_outlives_forget(_)), _("Forget me"), FORGET.id(0))
    )


@routes.on(FORGET)
async def forget(context: Context) -> None:
    _ = context.language
    wiped = await context.core.privacy.forget(context.user)
    done = _("Done. Nothing stored holds your id or your name now.")
    if not wiped:
        done = _(
            "Your data is removed. Its last traces will be wiped from the database’s files "
            "within an hour, or once any backup or export has ended."
        )
    if await context.core.privacy.keeps(context.user):
        kept = _("Only your id stays, on the list of each server that has barred you or taken you off its leaderboard.")
        done = names.sentences(_("Done. Your data is removed.") if wiped else done, kept)
    await context.tell(done, in_place=True)
    if not context.venue.member and await games.open_in(context.database, context.channel):
        # The bot cannot post here unasked, so only this press can show the others the changed board.
        await context.act(lambda table, _actor: table, again=True)
