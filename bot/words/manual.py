"""The texts that explain: help, the rules and the privacy policy."""

from collections.abc import Mapping

from bot.store.games import GUEST_DAYS
from bot.store.guilds import GUILD_DAYS
from bot.table.state import Tip
from bot.words import names
from bot.words.language import Language
from engine.rules import Rules


def _link(_: Language, ids: Mapping[str, int | None], command: str) -> str:
    """Return a command as the reader's app lists it. A clickable one would always read in English."""
    name = " ".join(map(_.command_name, command.split()))
    return f"</{command}:{ids[command]}>" if name == command and ids.get(command) else f"`/{name}`"


def help_text(_: Language, ids: Mapping[str, int | None]) -> str:
    """Return the help. `ids` holds the id of each command that the bot has, or None where it is not yet known."""
    return _(
        "### How to play Sorry!\n"
        "**To win,** bring all your pawns round the board and Home first. Land on a rival to send it back.\n"
        "**To start,** use {new} and press **Start**. Friends press **Join**; alone, you play the computer.\n"
        "Then tap the buttons under the board.",
        new=_link(_, ids, "sorry new"),
    )


def commands_text(_: Language, ids: Mapping[str, int | None]) -> str:
    """Return the list of commands."""

    def links(subcommands: str) -> str:
        return " · ".join(_link(_, ids, f"sorry {name}") for name in subcommands.split() if f"sorry {name}" in ids)

    # Translators: the four moves have to be ones that the bot can read in your language.
    return _(
        "### Commands\n"
        "**Type a turn**\n"
        "{draw} · `/move b` · `/move b back` · `/split a3 b4` · `/swap a blue b` · {skip}\n"
        "**While you play**\n{during}\n**Afterwards**\n{after}\n**Also**\n{also}",
        draw=_link(_, ids, "draw"),
        skip=_link(_, ids, "pass"),
        during=links("board rules hint pause resume join leave resign end games"),
        after=links("review replay stats leaderboard export"),
        also=links("new start puzzle tournament settings privacy forget"),
    )


def button_help(_: Language) -> str:
    """Return the help for someone who has only buttons and no commands."""
    return _(
        "### How to play Sorry!\n"
        "**To win,** bring all your pawns round the board and Home first. Land on a rival to send it back.\n"
        "**To start,** press **Join**, and then **Start**. On your turn, tap the buttons under the board.\n"
        "**Options** has the rules and the ways to leave, and brings the board down when chat has buried it."
    )


def tip(_: Language, which: Tip, rules: Rules) -> str:
    sorry = _("Sorry! puts a pawn from your Start in a rival’s place, and sends that one back.")
    if rules.sorry_goes_forward:
        sorry = _("Sorry! puts a pawn from your Start in a rival’s place, or moves one of yours forward 4.")
    return {
        Tip.FOUR: _("A 4 goes backward. Just out of Start, that is a short cut to Home."),
        Tip.SEVEN: _("A 7 can be split between two pawns: “A 3, B 4” moves A three squares and B four."),
        Tip.ELEVEN: _("An 11 goes forward, or swaps your pawn with a rival’s on the track."),
        Tip.SORRY: sorry,
        Tip.SLIDE: _("Land on a triangle whose slide shows your colour, and you ride it, bumping all in your way."),
    }[which]


def _cards(_: Language, rules: Rules) -> list[str]:
    sorry = _("**Sorry!** A pawn from Start takes the place of an opponent on the track.")
    return [
        _("**1, 2, 3, 5, 8, 12** Forward that many."),
        *([_("**2** Then go again.")] if rules.two_draws_again else []),
        _("**4** Back 4."),
        _("**7** Forward 7, or split it between two pawns."),
        _("**10** Forward 10, or back 1."),
        _("**11** Forward 11, or swap with an opponent on the track. If you cannot go forward, you may pass."),
        names.sentences(sorry, _("Or forward 4.") if rules.sorry_goes_forward else None),
    ]


def _variants(_: Language, rules: Rules) -> list[str]:
    """Explain each variant in play, at length where its short description is not enough."""
    longer = {
        "teams": _(
            "Red and Yellow against Blue and Green. Move either partner’s pawns, and split a 7 between any two. "
            "Landing on your partner bumps them, and so can a Sorry! card. An 11 swaps with opponents only. "
            "A team wins with all its pawns Home."
        ),
        "points": _(
            "One pawn begins on its exit. Hold five secret cards, play one, and draw back to five. With nothing "
            "to play, discard one; an 11 that could only swap counts as nothing. Everyone scores 5 for each pawn "
            "Home. The winner adds 5 for each opposing pawn not Home, and 100, 50 or 25 if no opponent has more "
            "than 0, 1 or 2 Home. A bonus that every win would earn is not paid."
        ),
    }
    return [
        _("**{variant}:** {explanation}", variant=title, explanation=longer.get(name, short))
        for name, (title, short) in names.variants(_).items()
        if name in rules.variants
    ]


def rules_text(_: Language, rules: Rules) -> str:
    """Return the rules of one edition and its variants."""
    if rules.start_cards:
        leaving = _("Only a 1, a 2 or a Sorry! leaves Start. The 1 and the 2 put the pawn on its exit.")
    else:
        leaving = _("Any forward move can leave Start. The exit counts as step 1.")
    basics = [
        _.plural(
            "Bring your {n} pawn round the board and Home, by an exact count.",
            "Bring all {n} of your pawns round the board and Home, by an exact count.",
            rules.pawns,
        ),
        leaving,
        _("If you can move, you must. Jump over any pawn, but never land on your own colour."),
        _("Land on an opponent to bump it back to Start. Nobody can touch you in your safety zone."),
        _("End on the triangle of a slide that shows your colour to ride it, bumping every pawn on it, even yours."),
        _("Going backward you pass your entrance, which can be a short cut."),
    ]
    rulings = [
        _("The youngest goes first: the newest Discord account, unless the host names someone."),
        _("A slide counts however you reach its triangle: backward, or by a split, a swap or a Sorry! card."),
        _("You choose the order of a split. The first part ends, slide and all, before the second begins."),
        _("In a swap only your pawn slides, and it can sweep away the pawn it swapped with."),
    ]
    return names.lines(
        f"### {names.edition(_, rules.name)}",
        *(f"- {line}" for line in basics),
        _("### The cards"),
        *_cards(_, rules),
        _("### In this game") if rules.variants else None,
        *_variants(_, rules),
        _("### Our rulings"),
        *(f"- {line}" for line in rulings),
    )


def what_outlives_forget(_: Language) -> str:
    return _("If a server has barred you or taken you off its leaderboard, that stays, with your id.")


def privacy_text(_: Language, contact: str | None, policy: str | None) -> str:
    """Return the privacy summary, with the operator's contact and a link to the full policy if they are set."""
    stored = _(
        "### Privacy\n"
        "If you play, this bot stores your Discord id and display name, your own options, the cards and moves of "
        "each game, your results and rating on each server, and your progress in reviews and puzzles. It also keeps "
        "the ids of the server, the channel and its own messages. "
        "It uses them only to run games and show stats, and keeps nothing that you write except a tournament’s name.\n"
        "Members of a server can see your name and stats there, and export its finished games."
    )
    of_a_server = _.plural(
        "A server’s data is deleted {n} day after the bot is removed from it.",
        "A server’s data is deleted {n} days after the bot is removed from it.",
        GUILD_DAYS,
    )
    as_a_guest = _.plural(
        "Where the bot is only a guest, as in a group DM, games are deleted {n} day after the last one ends.",
        "Where the bot is only a guest, as in a group DM, games are deleted {n} days after the last one ends.",
        GUEST_DAYS,
    )
    forget = _.advice("`/sorry forget` removes your id and your name from everything stored.")
    text = names.lines(stored, names.sentences(of_a_server, as_a_guest, forget))
    link = _("The full policy: {link}", link=f"<{policy}>") if policy else None
    ask = _("Questions and reports: {contact}", contact=contact) if contact else None
    return names.lines(text, what_outlives_forget(_), link, ask or _("For anything else, ask whoever runs this bot."))
