"""The privacy policy, and being forgotten."""

from discord import ButtonStyle

from bot.chat import controls
from bot.chat.handlers.call import Call
from bot.chat.screens.message import button, confirmation
from bot.services import privacy
from bot.words import manual


async def show_privacy(call: Call) -> None:
    await call.tell(manual.privacy_text(call.language, call.config.contact, call.config.privacy_url))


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
    await privacy.forget(call.tables, call.user)
    done = _("Done. Nothing stored holds your id or your name now.")
    if call.tables.database.wipe_owed:
        done = _(
            "Your id and your name are removed. A backup or an export is reading the database, so their last "
            "traces will be wiped within a minute of its end."
        )
    await call.tell(done, in_place=True)
