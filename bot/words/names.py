"""The names of colours, pawns, cards, players and options, and small helpers for laying out text."""

from collections.abc import Iterable, Sequence
from functools import cache

from babel.dates import format_timedelta
from babel.lists import format_list
from babel.numbers import format_percent

from bot.table.state import Pace, Seat, Table, TournamentSlot
from bot.words import people
from bot.words.language import ENGLISH, Language, language
from engine.board import COLOUR_OF, COLOURS, Colour, Pawn, letter
from engine.cards import Card
from engine.computer.players import Level
from engine.move_tokens import Meaning, Vocabulary, Word, normalize
from engine.rules import Rules
from render.captions import Captions

EMOJI = ("🔴", "🟦", "🔶", "💚")  # the same shapes as the pawns


@cache
def captions(_: Language) -> Captions:
    """Return the words that are drawn on images."""
    return Captions(
        colours=(_("Red"), _("Blue"), _("Yellow"), _("Green")),
        start=_("START"),
        home=_("HOME"),
        turn=_("{colour}’s turn"),
        wins=_("{colour} wins!"),
        team_wins=_("{colour} & {partner} win!"),
        played=_("just played"),
        forward=_("forward"),
        backward=_("back"),
        seven=_("or split"),
        ten=_("or 1 back"),
        eleven=_("or swap"),
        sorry=_("bump"),
        chart=_("Chance of winning"),
        turning_point=_("turning point"),
    )


@cache
def vocabulary(reader: Language, game: Language) -> Vocabulary:
    """Return the words that a typed move may use: English, the game's language and the reader's.

    A word that is spelt like a pawn's letter goes in every list that it belongs to, and is then read both ways.
    """
    words: list[tuple[str, Meaning]] = [("sorry", Card.SORRY)]
    for _ in (ENGLISH, game, reader):
        lists: dict[Colour | Word, str] = {
            Word.FILLER: _("move moves go from of by spaces squares steps please"),
            Word.THE: _("the"),
            Word.INDEFINITE: _("a an"),
            Word.SQUARE: _("space square step"),
            Word.PLAY: _("play use"),
            Word.PAWN: _("pawn piece"),
            Word.AND: _("and then"),
            Word.WITH: _("with for using"),
            Word.REST: _("rest remainder"),
            Word.CARD: _("card"),
            Word.THEIRS: _("their theirs opponent opponents"),
            Word.TO: _("to on onto into"),
            Word.MINE: _("my mine"),
            Word.FORWARD: _("forward forwards ahead fwd"),
            Word.BACK: _("back backward backwards reverse"),
            Word.OUT: _("out start"),
            Word.HOME: _("home"),
            Word.BUMP: _("bump bumps hit"),
            Word.SPLIT: _("split splits"),
            Word.SWAP: _("swap swaps switch trade"),
            Word.PASS: _("pass discard skip"),
            **dict(zip(COLOURS, (_("red reds"), _("blue blues"), _("yellow yellows"), _("green greens")), strict=True)),
        }
        words += [(word, meaning) for meaning, listed in lists.items() for word in normalize(listed).split()]
        words += [(normalize(colour(_, each)), each) for each in COLOURS]
    return Vocabulary.of(words)


def table_language(table: Table) -> Language:
    """Return the language for messages that everyone at a table sees.

    Where the bot is only a guest, most people have no commands, so sentences that name one are left out.
    """
    _ = language(table.options.language)
    return _ if table.venue.member else _.by_buttons


def language_name(_: Language) -> str:
    """Return a language's name for itself."""
    return _("English")


def colour(_: Language, which: Colour) -> str:
    return captions(_).colours[which]


def marked(_: Language, which: Colour) -> str:
    """Return a colour's name after its emoji."""
    return f"{EMOJI[which]} {colour(_, which)}"


def pawn(_: Language, which: Pawn, own: Colour | None = None) -> str:
    """Return a pawn's name, such as "Blue A". A pawn of the colour `own` goes by its letter alone."""
    return letter(which) if COLOUR_OF[which] == own else f"{colour(_, COLOUR_OF[which])} {letter(which)}"


def card(which: Card) -> str:
    return "Sorry!" if which is Card.SORRY else which.text


def a_card(_: Language, which: Card) -> str:
    """Return a card's name with its article: "a 4", "an 8"."""
    return (_("an {card}") if which in (Card.EIGHT, Card.ELEVEN) else _("a {card}")).format(card=card(which))


def hand(_: Language, cards: Iterable[Card]) -> str:
    return _("Your hand: {cards}", cards=", ".join(map(card, sorted(cards))))


def one_stop(sentence: str) -> str:
    """Drop the full stop from a sentence that already ends with the "!" of "Sorry!"."""
    return sentence.removesuffix(".") if sentence.rstrip("*.").endswith("!") else sentence


def level(_: Language, which: Level) -> str:
    return {Level.EASY: _("easy"), Level.NORMAL: _("normal"), Level.EXPERT: _("expert")}[which]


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


def sitter(_: Language, table: Table, seat: Seat) -> str:
    """Name whoever is in a seat: a person, or the computer and its level."""
    if seat.user is None:
        return _("computer ({level})", level=level(_, seat.level))
    person = people.at(_, table, seat.user)
    return _("{person} (away)", person=person) if seat.away else person


def played_by(_: Language, table: Table, which: Colour) -> str:
    """Name a colour, with its person if one is present."""
    seat = table.seat(which)
    return f"{colour(_, which)} ({people.at(_, table, seat.user)})" if seat.user and seat.present else colour(_, which)


def player(_: Language, table: Table, which: Colour) -> str:
    """Name a colour in full: its emoji, its name in bold, and whoever is in its seat."""
    return f"{EMOJI[which]} **{colour(_, which)}** {sitter(_, table, table.seat(which))}"


def seated_opponents(_: Language, table: Table, person: int | None) -> str:
    """List whom a person is playing against now: the people on other sides, and the computer if it has any of them."""
    own = table.player(person)
    own_side = table.rules.side(own.colour) if own else ()
    seats = [seat for seat in (*table.seats, *table.held_seats) if seat.user != person and seat.colour not in own_side]
    listed = [people.at(_, table, seat.user) for seat in seats if seat.user is not None]
    return together(_, [*listed, _("the computer")] if len(listed) < len(seats) else listed)


def everyone_seated(_: Language, table: Table) -> str:
    """List the people at a table, and the computer if it has a seat."""
    listed = [people.at(_, table, person) for person in table.users]
    return together(_, [*listed, _("the computer")] if len(listed) < len(table.seats) else listed)


def either(_: Language, items: Sequence[str]) -> str:
    """Join items as "a, b or c"."""
    return format_list(items, "or", _.locale)


def together(_: Language, items: Sequence[str]) -> str:
    """Join items as "a, b and c"."""
    return format_list(items, "standard", _.locale)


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
