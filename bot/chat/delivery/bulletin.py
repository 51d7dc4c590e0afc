"""Keep a tournament's message current, and post its podium."""

import logging
from functools import partial
from zlib import crc32

import discord

from bot.chat.delivery import failures
from bot.chat.delivery.failures import insist
from bot.chat.delivery.presenter import Presenter
from bot.chat.delivery.reply import Reply
from bot.chat.delivery.ways import ByChannel
from bot.chat.screens.message import Message
from bot.chat.screens.tournament import bulletin_message, podium_message
from bot.services.tables import Fate
from bot.services.tournaments import Progress
from bot.store.tournaments import Bulletin
from bot.words.language import language

log = logging.getLogger(__name__)


async def _answer(reply: Reply, bulletin: Bulletin, message: Message) -> bool:
    if reply.pressed is None:
        bulletin.message = await insist(partial(reply.post, or_follow_up=False), message)
        return bulletin.message is not None
    if not reply.from_private and bulletin.message in (None, reply.pressed.id):
        await insist(reply.update, message)
        bulletin.message = reply.pressed.id
    return reply.answered


async def _edited(channel: ByChannel, old: int, message: Message) -> bool:
    try:
        await insist(partial(channel.edit, old), message)
    except discord.HTTPException as error:
        if error.code != failures.MESSAGE_GONE:
            raise
        return False
    return True


async def show(presenter: Presenter, progress: Progress, bulletin: Bulletin, reply: Reply | None = None) -> Fate:
    event, message = progress.event, bulletin_message(*progress)
    channel, before = ByChannel(presenter.client, event.channel), (bulletin.message, bulletin.podium)
    digest = crc32(repr([part for part in message.parts if isinstance(part, str)]).encode())
    try:
        if not (reply and await _answer(reply, bulletin, message)) and digest != bulletin.digest:
            old = bulletin.message
            if not (old and await _edited(channel, old, message)) and event.open:
                bulletin.message = await insist(partial(channel.post, (event.id, old)), message)
        bulletin.digest = digest
        if event.champion and not bulletin.podium:
            podium = await presenter.painter.finish(language(event.options.language), podium_message(event))
            bulletin.podium = await insist(partial(channel.post, (event.id, "podium")), podium)
    except failures.DISCORD_ERRORS as error:
        log.warning("could not show the tournament: %s", failures.describe(error))
        return failures.fate(error)
    if before != (bulletin.message, bulletin.podium):
        presenter.whereabouts.saw(event.channel, max(bulletin.message or 0, bulletin.podium or 0))
    return Fate.DONE
