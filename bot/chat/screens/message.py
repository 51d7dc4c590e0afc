"""A message as a value that can be sent, or sent again, by any route; and the parts it is made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import Any, NamedTuple, TypeAlias

import discord
from discord import ButtonStyle, ui

Item: TypeAlias = ui.Item[ui.LayoutView]
PREFIX = "sorry"


class Upload(NamedTuple):
    name: str
    data: bytes
    alt: str


Part: TypeAlias = str | Upload | Item | None


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def control_id(verb: str, *arguments: object) -> str:
    """A control carries all its state in its id, so it outlives the process. See `intake/controls.py`."""
    return ":".join(map(str, (PREFIX, verb, *arguments)))


def button(
    label: str, custom_id: str, style: ButtonStyle = ButtonStyle.secondary, emoji: str | None = None, off: bool = False
) -> Item:
    return ui.Button(label=clip(label, 80), custom_id=custom_id, style=style, emoji=emoji, disabled=off)


def rows(*buttons: Item | None) -> list[Item]:
    shown = [each for each in buttons if each is not None]
    return [ui.ActionRow(*shown[n : n + 5]) for n in range(0, len(shown), 5)]


def option(
    label: str, value: str, chosen: bool = False, note: str | None = None, emoji: str | None = None
) -> discord.SelectOption:
    return discord.SelectOption(label=clip(label, 100), value=value, default=chosen, description=note, emoji=emoji)


def menu(prompt: str, custom_id: str, options: Iterable[discord.SelectOption], several: bool = False) -> Item:
    listed = list(options)
    least, most = (0, len(listed)) if several else (1, 1)
    select: Item = ui.Select(custom_id=custom_id, placeholder=prompt, options=listed, min_values=least, max_values=most)
    return ui.ActionRow(select)


def _item(part: str | Upload | Item) -> Item:
    if isinstance(part, str):
        return ui.TextDisplay(part)
    if not isinstance(part, Upload):
        return part
    url = f"attachment://{part.name}"
    if part.name.endswith((".png", ".gif")):
        return ui.MediaGallery(discord.MediaGalleryItem(url, description=clip(part.alt, 1024)))
    return ui.File(url)


@dataclass(frozen=True, slots=True)
class Message:
    view: ui.LayoutView
    uploads: Sequence[Upload]

    @classmethod
    def of(cls, *parts: Part) -> "Message":
        view = ui.LayoutView(timeout=None)
        for part in filter(None, parts):
            view.add_item(_item(part))
        # Presses are routed by their ids. A stopped view is never kept by discord.py, so it cannot leak or expire.
        view.stop()
        return cls(view, [part for part in parts if isinstance(part, Upload)])

    def _files(self) -> list[discord.File]:
        return [discord.File(BytesIO(u.data), u.name, description=clip(u.alt, 1024)) for u in self.uploads]

    def as_new(self, ping: int | None = None) -> dict[str, Any]:
        """Arguments for sending. Nobody is ever pinged but the one person named here."""
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(ping)] if ping else False
        return {"view": self.view, "allowed_mentions": mentions} | ({"files": self._files()} if self.uploads else {})

    def as_edit(self) -> dict[str, Any]:
        return {"view": self.view, "attachments": self._files(), "allowed_mentions": discord.AllowedMentions.none()}
