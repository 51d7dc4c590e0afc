"""The names of colours, pawns, cards, players and options, and small helpers for laying out text."""

import re
from collections.abc import Iterable, Sequence
from functools import cache

from babel.dates import format_timedelta
from babel.lists import format_list
from babel.numbers import format_percent

from bot.table.state import Pace, Seat, Table, TournamentSlot
from bot.words import people
from bot.words.grammar import Noun, phrase
from bot.words.language import Language, language
from engine.board import COLOUR_OF, Colour, Pawn, letter
from engine.cards import Card
from engine.computer.players import Level
from engine.rules import Rules
from render.captions import Captions

EMOJI = ("🔴", "🟦", "🔶", "💚")  # the same shapes as the pawns


@cache
def captions(_: Language) -> Captions:
    """Return the words that are drawn on images."""
    return Captions(
        # Translators: a side. It can have other forms, as in `Красные|gen=красных`, for the texts that it goes into.
        colours=tuple(map(Noun.read, (_.picture("Red"), _.picture("Blue"), _.picture("Yellow"), _.picture("Green")))),
        # Translators: on the circle where pawns begin. About five letters fit.
        start=_.picture("START"),
        # Translators: on the house where pawns finish. About five letters fit.
        home=_.picture("HOME"),
        turn=_.picture("{colour}’s turn"),
        wins=_.picture("{colour} wins!"),
        team_wins=_.picture("{colour} & {partner} win!"),
        # Translators: at the foot of the card that was played last.
        played=_.picture("just played"),
        # Translators: at the foot of a card that moves a pawn forward.
        forward=_.picture("forward"),
        # Translators: at the foot of the 4.
        backward=_.picture("back"),
        # Translators: at the foot of the 7.
        seven=_.picture("or split"),
        # Translators: at the foot of the 10.
        ten=_.picture("or 1 back"),
        # Translators: at the foot of the 11.
        eleven=_.picture("or swap"),
        # Translators: at the foot of the Sorry! card.
        sorry=_.picture("bump"),
        chart=_.picture("Chance of winning"),
        turning_point=_.picture("turning point"),
    )


def table_language(table: Table) -> Language:
    """Return the language for messages that everyone at a table sees.

    Where the bot is only a guest, most people have no commands, so advice that names one is left out.
    """
    _ = language(table.options.language)
    return _ if table.venue.member else _.by_buttons


@cache
def colour(_: Language, which: Colour) -> Noun:
    """Return a colour's name as that of a side, which plays, leads and wins."""
    sides = (
        # Translators: a side, as in "Red wins". It can have other forms, as in `Красные|gen=красных`, which a text asks
        # for with `{colour:gen}`. `{player}` takes the same forms.
        _.in_context("side", "Red"),
        _.in_context("side", "Blue"),
        _.in_context("side", "Yellow"),
        _.in_context("side", "Green"),
    )
    return Noun.read(sides[which])


def colour_to_pick(_: Language, which: Colour) -> str:
    """Return a colour's name as an entry in a menu."""
    return (
        _.in_context("menu", "Red"),
        _.in_context("menu", "Blue"),
        _.in_context("menu", "Yellow"),
        _.in_context("menu", "Green"),
    )[which]


def beside(name: str, before: str = "", after: str = "") -> Noun:
    """Return a name with something before or after it, in each of its forms."""
    return phrase([name], lambda parts: f"{before}{parts[0]}{after}")


def marked(_: Language, which: Colour) -> Noun:
    """Return a colour's name after its emoji."""
    return beside(colour(_, which), f"{EMOJI[which]} ")


@cache
def pawn(_: Language, which: Pawn, own: Colour | None = None) -> str:
    """Return a pawn's name, such as "Blue A". A pawn of the colour `own` goes by its letter alone."""
    if COLOUR_OF[which] == own:
        return letter(which)
    by_colour = (
        # Translators: a pawn. It can have other forms, as in `красная {letter}|acc=красную {letter}`, which a text asks
        # for with `{pawn:acc}`, or at the start of a sentence with `{pawn:cap}`. Each has to read as a typed move.
        _("Red {letter}"),
        _("Blue {letter}"),
        _("Yellow {letter}"),
        _("Green {letter}"),
    )
    return Noun.read(by_colour[COLOUR_OF[which]].format(letter=letter(which)))


def card(which: Card) -> str:
    return "Sorry!" if which is Card.SORRY else which.text


def hand(_: Language, cards: Iterable[Card]) -> str:
    return _("Your hand: {cards}", cards=", ".join(map(card, sorted(cards))))


def one_stop(sentence: str) -> str:
    """Drop the full stop from a sentence that already ends with the "!" of "Sorry!"."""
    return sentence[:-1] if re.search(r"[!！]\**[.。]$", sentence) else sentence


def signed(number: int) -> str:
    """Return a number with its plus or its minus sign."""
    return f"{number:+}".replace("-", "−")


def with_stop(_: Language, words: str) -> str:
    """End some words as a sentence."""
    return one_stop(_("{words}.", words=words))


def labelled(_: Language, label: str, value: str) -> str:
    """Put a value after its label, with the language's own colon."""
    return _("{label}: {value}", label=label, value=value)


def level(_: Language, which: Level) -> str:
    # Translators: a level of the computer. Like a side, it can have other forms.
    return Noun.read({Level.EASY: _("easy"), Level.NORMAL: _("normal"), Level.EXPERT: _("expert")}[which])


def challenge_of(_: Language, which: Level) -> str:
    """Return the label of a button that starts a game against a harder level."""
    return _("Try the expert") if which is Level.EXPERT else _("Try the normal level")


def pace(_: Language, which: Pace) -> str:
    return {
        Pace.FAST: _("Fast: 30 seconds a choice"),
        Pace.LIVE: _("Live: 3 minutes a turn"),
        Pace.SLOW: _("Slow: a day a turn"),
        Pace.NONE: _("No clock"),
    }[which]


def edition(_: Language, name: str) -> str:
    return {"modern": _("Modern rules"), "classic": _("Classic rules")}[name]


def variants(_: Language) -> dict[str, tuple[str, str]]:
    """Return each variant's title and a short description, by the variant's name."""
    return {
        "teams": (_("Teams"), _("Red and Yellow against Blue and Green")),
        "points": (_("Play for points"), _("Hold five secret cards, and keep score")),
        "quick": (_("Quick game"), _("Two pawns each")),
        "head_start": (_("Head start"), _("One pawn each begins on its exit")),
        "by_hand": (_("Forced moves by hand"), _("Nothing is played for you, even with no choice")),
    }


def ways(_: Language, rules: Rules) -> str:
    """Name a game's edition and its variants."""
    return " · ".join([edition(_, rules.name), *(variants(_)[name][0] for name in rules.variants)])


def tournament_stage(_: Language, slot: TournamentSlot) -> str:
    return _("The final") if slot.final else _("Round {n}", n=slot.round)


def the_computer(_: Language) -> Noun:
    # Translators: among a person's opponents. Like a side, it can have other forms.
    return Noun.read(_("the computer"))


def sitter(_: Language, table: Table, seat: Seat) -> str:
    """Name whoever is in a seat: a person, or the computer and its level."""
    if seat.user is None:
        return _("computer ({level})", level=level(_, seat.level))
    person = people.at(_, table, seat.user)
    return _("{person} (away)", person=person) if seat.away else person


def played_by(_: Language, table: Table, which: Colour) -> str:
    """Name a colour, with its person if one is present."""
    seat = table.seat(which)
    return beside(colour(_, which), after=f" ({people.at(_, table, seat.user)})" if seat.present else "")


def player(_: Language, table: Table, which: Colour) -> str:
    """Name a colour in full: its emoji, its name in bold, and whoever is in its seat."""
    return beside(colour(_, which), f"{EMOJI[which]} **", f"** {sitter(_, table, table.seat(which))}")


def seated_opponents(_: Language, table: Table, person: int | None) -> str:
    """List whom a person is playing against now: the people on other sides, and the computer if it has any of them."""
    own = table.player(person)
    own_side = table.rules.side(own.colour) if own else ()
    seats = [seat for seat in (*table.seats, *table.held_seats) if seat.user != person and seat.colour not in own_side]
    listed = [people.at(_, table, seat.user) for seat in seats if seat.user is not None]
    return together(_, [*listed, the_computer(_)] if len(listed) < len(seats) else listed)


def everyone_seated(_: Language, table: Table) -> str:
    """List the people at a table, and the computer if it has a seat."""
    listed = [people.at(_, table, person) for person in table.users]
    return together(_, [*listed, the_computer(_)] if len(listed) < len(table.seats) else listed)


def either(_: Language, items: Sequence[str]) -> str:
    """Join items as "a, b or c"."""
    return phrase(items, lambda parts: format_list(parts, "or", _.locale))


def together(_: Language, items: Sequence[str]) -> str:
    """Join items as "a, b and c"."""
    return phrase(items, lambda parts: format_list(parts, "standard", _.locale))


def and_more(_: Language, count: int) -> str:
    return _.plural("…and {n} more.", "…and {n} more.", count)


def percent(_: Language, chance: float) -> str:
    """Format a chance as a percentage. Only what is certain shows as 0% or 100%; the rest is "<1%" or ">99%"."""
    shown = chance if chance in (0, 1) else min(max(chance, 0.01), 0.99)
    text = format_percent(shown, locale=_.locale)
    if chance < shown:
        return f"<{text}"
    if chance > shown:
        return f">{text}"
    return text


def duration(_: Language, seconds: float, threshold: float = 1.5) -> str:
    """Return a length of time in the largest unit of which it has at least `threshold`: "6 hours", "3 days"."""
    return format_timedelta(round(seconds), threshold=threshold, locale=_.locale)


def duration_rounded_down(_: Language, seconds: float) -> str:
    """Return a length of time of up to a day that promises no more than there is, in whole minutes or hours."""
    unit = 3600 if seconds >= 2 * 3600 else 60
    return duration(_, seconds // unit * unit, threshold=2)


def reserve(_: Language, seconds: float) -> str:
    """Return what is left of a reserve. Only a whole one is in days, since "3 days" for 61 hours promises too much."""
    return duration(_, seconds, threshold=3)


def relative_time(when: float) -> str:
    """Return the markup that Discord shows as "in 3 minutes", and keeps current."""
    return f"<t:{int(when)}:R>"


def clock_time(when: float) -> str:
    """Return the markup that Discord shows as a time of day, in each reader's own zone."""
    return f"<t:{int(when)}:t>"


def day(when: float) -> str:
    """Return the markup that Discord shows as a date, in each reader's own zone."""
    return f"<t:{int(when)}:D>"


def full_time(when: float) -> str:
    """Return the markup that Discord shows as a weekday, date and time, in each reader's own zone."""
    return f"<t:{int(when)}:F>"


def link(server: int | None, channel: int, message: int | None = None) -> str:
    """Return the address of a channel or a message. Unlike a channel's mention, it works from anywhere."""
    return "https://discord.com/channels/" + "/".join(str(part) for part in (server or "@me", channel, message) if part)


def lines(*parts: str | None) -> str:
    """Join parts one to a line, leaving out any that are empty or None."""
    return "\n".join(part for part in parts if part)


def sentences(*parts: str | None) -> str:
    """Join parts on one line, leaving out any that are empty or None."""
    return " ".join(part for part in parts if part)


def small(texts: Iterable[str]) -> list[str]:
    """Mark each text as a line of small print."""
    return [f"-# {text}" for text in texts]
