"""A message as a value that can be sent, or sent again, by any route; and the parts it is made of."""

from collections.abc import Callable, Iterable
from io import BytesIO
from typing import Any, NamedTuple, TypeAlias

import discord
from discord import ButtonStyle, ui

from bot.chat.controls import Control, ControlId
from bot.words.language import Language
from render.board import Scene

CANCEL = Control[()]("cancel")

Item: TypeAlias = ui.Item[ui.LayoutView]


class Upload(NamedTuple):
    name: str
    data: bytes
    alt: str


class Picture(NamedTuple):
    """An image that has yet to be drawn. It becomes an upload, or else the words to give `instead`."""

    name: str
    source: Scene | Callable[[], bytes]
    alt: str
    instead: str | None = None


Part: TypeAlias = str | Picture | Upload | Item | None


def clip(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1] + "…"


def button(
    label: str,
    custom_id: ControlId,
    style: ButtonStyle = ButtonStyle.secondary,
    emoji: str | None = None,
    off: bool = False,
) -> Item:
    return ui.Button(label=clip(label, 80), custom_id=custom_id, style=style, emoji=emoji, disabled=off)


def switch(_: Language, name: str, on: bool, flip: ControlId) -> Item:
    label = _("{setting}: on", setting=name) if on else _("{setting}: off", setting=name)
    return button(label, flip, ButtonStyle.success if on else ButtonStyle.secondary)


def rows(*buttons: Item | None) -> list[Item]:
    shown = [each for each in buttons if each is not None]
    return [ui.ActionRow(*shown[n : n + 5]) for n in range(0, len(shown), 5)]


def option(
    label: str, value: str, chosen: bool = False, note: str | None = None, emoji: str | None = None
) -> discord.SelectOption:
    return discord.SelectOption(label=clip(label, 100), value=value, default=chosen, description=note, emoji=emoji)


def menu(prompt: str, custom_id: ControlId, options: Iterable[discord.SelectOption], several: bool = False) -> Item:
    listed = list(options)
    least, most = (0, len(listed)) if several else (1, 1)
    select: Item = ui.Select(
        custom_id=custom_id, placeholder=prompt, options=listed, min_values=least, max_values=most, required=not several
    )
    return ui.ActionRow(select)


def _item(part: str | Picture | Upload | Item) -> Item:
    if isinstance(part, str):
        return ui.TextDisplay(part)
    if not isinstance(part, Picture | Upload):
        return part
    url = f"attachment://{part.name}"
    if part.name.endswith((".png", ".gif")):
        return ui.MediaGallery(discord.MediaGalleryItem(url, description=clip(part.alt, 1024)))
    return ui.File(url)


class Message:
    def __init__(
        self, *parts: "Part | Message", ping: Iterable[int] = (), plain: bool = False, excuse: str = ""
    ) -> None:
        """Nobody is ever pinged but `ping`. A `plain` message has only text and buttons, in Discord's older form."""
        self.parts: list[str | Picture | Upload | Item] = []
        self._ping, self.plain, self._excuse, self._is_fallback = ping, plain, excuse, False
        for part in filter(None, parts):
            self.parts += part.parts if isinstance(part, Message) else [part]

    @property
    def _buttons(self) -> list[ui.Button[Any]]:
        items = (item for part in self.parts if isinstance(part, ui.ActionRow) for item in part.children)
        return [item for item in items if isinstance(item, ui.Button)]

    def bare(self, plain: bool = False) -> "Message":
        """Its words and its buttons, for when Discord refuses the whole. The last words matter most."""
        texts = [part if isinstance(part, str) else part.alt for part in self.parts if isinstance(part, str | Upload)]
        text = "\n".join([*texts, self._excuse])[-2000:]
        bare = Message(text, *rows(*self._buttons[:25]), plain=plain)
        bare._is_fallback = True
        return bare

    def _arguments(self, mark: int | None = None) -> dict[str, Any]:
        mentions = discord.AllowedMentions.none()
        mentions.users = [*map(discord.Object, self._ping)] or False
        view: Any = ui.View(timeout=None) if self.plain else ui.LayoutView(timeout=None)
        for item in self._buttons if self.plain else map(_item, self.parts):
            view.add_item(item)
        if not self.plain:
            view.children[0].id = mark
        # Presses are routed by their ids. A stopped view is never kept by discord.py, so it cannot leak or expire.
        view.stop()
        return {"view": view, "allowed_mentions": mentions} | ({"content": self.parts[0]} if self.plain else {})

    def _files(self) -> list[discord.File]:
        uploads = (part for part in self.parts if isinstance(part, Upload))
        return [discord.File(BytesIO(u.data), u.name, description=clip(u.alt, 1024)) for u in uploads]

    def as_new(self, mark: int | None = None) -> dict[str, Any]:
        """Return the arguments that send it. `mark` becomes its first component's id, which readers never see."""
        return self._arguments(mark) | ({"files": files} if (files := self._files()) else {})

    def as_edit(self) -> dict[str, Any]:
        cleared = {"content": None} if self._is_fallback else {}  # the way back from a plain message
        return cleared | self._arguments() | {"attachments": self._files()}


def pager(_: Language, turn_to: Callable[[int], ControlId], page: int, last: int) -> list[Item]:
    """The buttons under a list that has several pages."""
    first = button(_("First"), ControlId(f"{turn_to(0)}:first"), off=page == 0)  # Previous may lead there too
    previous = button(_("Previous"), turn_to(page - 1), off=page == 0)
    return rows(first, previous, button(_("Next"), turn_to(page + 1), off=page >= last)) if last else []


def confirmation(question: str, yes: Item, no: str) -> Message:
    return Message(question, *rows(yes, button(no, CANCEL.id(0))))
