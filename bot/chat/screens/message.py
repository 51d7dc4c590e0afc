"""A message as a value that can be sent, or sent again, by any transport; and the parts it is made of."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from io import BytesIO
from typing import Any, NamedTuple, TypeAlias, TypeVar

import discord
from discord import ButtonStyle, ui

from bot.chat.controls import Control, ControlId
from bot.words import people
from bot.words.language import Language
from render.board import Scene

MAX_TEXT = 4000  # characters in all of a message's texts
MAX_BYTES = 10_000  # of its components as JSON; Discord has answered more with a server error
MAX_OPTIONS = 25  # in a menu

CANCEL = Control[()]("cancel", for_anyone=True)

Item: TypeAlias = ui.Item[ui.LayoutView]
Listed = TypeVar("Listed")


class Upload(NamedTuple):
    """A file to attach to a message, with its alternative text."""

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
    """Shorten a text to `limit` characters, ending it with an ellipsis if it was cut."""
    return text if len(text) <= limit else text[: limit - 1] + "…"


def button(
    label: str,
    custom_id: ControlId,
    style: ButtonStyle = ButtonStyle.secondary,
    emoji: str | None = None,
    off: bool = False,
) -> Item:
    """Return a button, which is disabled if `off`."""
    return ui.Button(label=clip(label, 80), custom_id=custom_id, style=style, emoji=emoji, disabled=off)


def link_button(label: str, url: str) -> Item:
    return ui.Button(label=label, url=url)


def switch(_: Language, name: str, on: bool, flip: ControlId) -> Item:
    """Return a button that shows whether a setting is on. `flip` is the id that changes it."""
    label = _("{setting}: on", setting=name) if on else _("{setting}: off", setting=name)
    return button(label, flip, ButtonStyle.success if on else ButtonStyle.secondary)


def rows(*buttons: Item | None) -> list[Item]:
    """Lay out buttons in rows of five, skipping any that are None."""
    shown = [each for each in buttons if each is not None]
    return [ui.ActionRow(*shown[start : start + 5]) for start in range(0, len(shown), 5)]


def option(
    label: str, value: str, chosen: bool = False, note: str | None = None, emoji: str | None = None
) -> discord.SelectOption:
    return discord.SelectOption(
        label=clip(label, 100), value=value, default=chosen, description=note and clip(note, 100), emoji=emoji
    )


def menu(prompt: str, custom_id: ControlId, options: Iterable[discord.SelectOption], several: bool = False) -> Item:
    """Return a row with a select menu. With `several`, any number of its options may be chosen, or none."""
    listed = list(options)
    least, most = (0, len(listed)) if several else (1, 1)
    select: Item = ui.Select(
        custom_id=custom_id, placeholder=prompt, options=listed, min_values=least, max_values=most, required=not several
    )
    return ui.ActionRow(select)


def people_menu(prompt: str, custom_id: ControlId, listed: Sequence[int], known: Mapping[int, str]) -> Item | None:
    """Return a menu of some people, if there are any. Unlike a user picker, it can offer an ex-member."""
    options = [option(known.get(person, str(person)), str(person)) for person in listed]
    return menu(prompt, custom_id, options) if options else None


def _component(part: str | Picture | Upload | Item) -> Item:
    """Return the component that shows one part of a message."""
    if isinstance(part, str):
        return ui.TextDisplay(part)
    if not isinstance(part, Picture | Upload):
        return part
    url = f"attachment://{part.name}"
    if part.name.endswith((".png", ".gif")):
        return ui.MediaGallery(discord.MediaGalleryItem(url, description=clip(part.alt, 1024)))
    return ui.File(url)


class Message:
    """A message's parts, in order. Empty parts are dropped, and a nested message adds its own parts.

    Only the people in `ping` are pinged. A `plain` message has one text, buttons and files, in Discord's older form.
    `fallback_note` is added to the text if the message has to be sent in its fallback form.
    """

    def __init__(
        self, *parts: "Part | Message", ping: Iterable[int] = (), plain: bool = False, fallback_note: str = ""
    ) -> None:
        self.parts: list[str | Picture | Upload | Item] = []
        self.ping = tuple(ping)
        self.plain = plain
        self._fallback_note = fallback_note
        self._is_fallback = False
        for part in filter(None, parts):
            self.parts += part.parts if isinstance(part, Message) else [part]

    @property
    def _buttons(self) -> list[ui.Button[Any]]:
        items = (item for part in self.parts if isinstance(part, ui.ActionRow) for item in part.children)
        return [item for item in items if isinstance(item, ui.Button)]

    @property
    def fits(self) -> bool:
        """Whether it is within Discord's limits on a message's text and on its size."""
        components = json.dumps(self._arguments()["view"].to_components(), ensure_ascii=False)
        characters = sum(len(part) for part in self.parts if isinstance(part, str))
        return characters <= MAX_TEXT and len(components.encode()) <= MAX_BYTES

    def bare(self, plain: bool = False) -> "Message":
        """Return only the text and buttons, for when Discord refuses the whole. A long text keeps its end."""
        texts = [part if isinstance(part, str) else part.alt for part in self.parts if isinstance(part, str | Upload)]
        text = "\n".join([*texts, self._fallback_note])[-2000:]
        bare = Message(text, *rows(*self._buttons[:25]), plain=plain)
        bare._is_fallback = True
        return bare

    def _arguments(self, mark: int | None = None) -> dict[str, Any]:
        """Return the arguments for discord.py that sending and editing have in common."""
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(person) for person in self.ping] or False
        view: Any = ui.View(timeout=None) if self.plain else ui.LayoutView(timeout=None)
        for item in self._buttons if self.plain else map(_component, self.parts):
            view.add_item(item)
        if not self.plain:
            view.children[0].id = mark
        # Presses are routed by their ids. A stopped view is never kept by discord.py, so it cannot leak or expire.
        view.stop()
        arguments: dict[str, Any] = {"view": view, "allowed_mentions": mentions}
        if self.plain:
            arguments["content"] = self.parts[0]
        return arguments

    def _files(self) -> list[discord.File]:
        uploads = (part for part in self.parts if isinstance(part, Upload))
        return [
            discord.File(BytesIO(upload.data), upload.name, description=clip(upload.alt, 1024)) for upload in uploads
        ]

    def as_new(self, mark: int | None = None) -> dict[str, Any]:
        """Return the arguments that send it. `mark` becomes its first component's id, which readers never see."""
        arguments = self._arguments(mark) | {"silent": not self.ping}  # or it notifies all who follow the channel
        if files := self._files():
            arguments["files"] = files
        return arguments

    def as_edit(self, mark: int | None = None) -> dict[str, Any]:
        """Return the arguments that turn an existing message into this one."""
        # The message being edited may be a plain one, whose content must go before it can take components.
        cleared = {"content": None} if self._is_fallback else {}
        return cleared | self._arguments(mark) | {"attachments": self._files()}


def pager(_: Language, turn_to: Callable[[int], ControlId], page: int, last: int) -> list[Item]:
    """Return the buttons under a list, or none if it has one page. `turn_to` gives the id for a page."""
    # Ids in a message must differ, and Previous may also lead to page 0.
    first = button(_("First"), ControlId(f"{turn_to(0)}:first"), off=page == 0)
    previous = button(_("Previous"), turn_to(page - 1), off=page == 0)
    return rows(first, previous, button(_("Next"), turn_to(page + 1), off=page >= last)) if last else []


def page_of(
    _: Language, items: Sequence[Listed], page: int, turn_to: Callable[[int], ControlId], size: int = MAX_OPTIONS
) -> tuple[Sequence[Listed], list[Item]]:
    """Return one page of a list, or its last if the list has shrunk, with the buttons that turn it."""
    last = max(0, len(items) - 1) // size
    page = min(page, last)
    return items[page * size : (page + 1) * size], pager(_, turn_to, page, last)


def confirmation(_: Language, question: str, label: str, confirm: ControlId) -> Message:
    """Return a question about something that cannot be undone, with a button that confirms it and one that cancels."""
    return Message(question, *rows(button(label, confirm, ButtonStyle.danger), button(_("Cancel"), CANCEL.id(0))))


def ping(text: str, pinged: Iterable[int], picture: Picture | None = None) -> Message:
    """Return a ping. It is plain, because a phone shows no text for a ping in any other kind of message."""
    return Message(people.without_escapes(text), picture, ping=pinged, plain=True)
