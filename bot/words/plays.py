"""A play in words: what it is, and what it does."""

from collections.abc import Sequence

from bot.words import names
from bot.words.language import Language
from engine.board import COLOUR_OF, HOME, START, Colour, Pawn
from engine.cards import Card
from engine.game import wins
from engine.moves import Kind, Move, Step
from engine.offers import Offer, Scope
from engine.rules import Rules


def _unnamed_colour(rules: Rules, move: Move) -> Colour | None:
    """Return the colour whose pawns go by letter alone. In teams there is none, so that it is plain whose each is."""
    return None if rules.teams else move.colour


def pawn_name(_: Language, rules: Rules, move: Move, pawn: Pawn) -> str:
    """Name a pawn as the player of this move would."""
    return names.pawn(_, pawn, _unnamed_colour(rules, move))


def _step_text(_: Language, rules: Rules, move: Move, step: Step) -> str:
    """Describe one pawn's step by its count of squares."""
    pawn = pawn_name(_, rules, move, step.pawn)
    if step.source == START and rules.start_cards:
        return _("{pawn} out of Start", pawn=pawn)
    if step.squares < 0:
        return _.plural("{pawn} back {n}", "{pawn} back {n}", -step.squares, pawn=pawn)
    return _.plural("{pawn} forward {n}", "{pawn} forward {n}", step.squares, pawn=pawn)


def gist(_: Language, rules: Rules, move: Move) -> str:
    """Describe a play without its consequences."""
    if move.target is not None:
        pair = {"pawn": pawn_name(_, rules, move, move.steps[0].pawn), "other": names.pawn(_, move.target)}
        if move.kind is Kind.SWAP:
            return _("{pawn} swaps with {other}", **pair)
        return _("{pawn} from Start onto {other}", **pair)
    if move.kind is Kind.DISCARD:
        return _("Discard {card}", card=names.card(move.card))
    if not move.steps:
        return _("Pass") if move.kind is Kind.PASS else _("Pass: no pawn can move")
    if move.kind is Kind.SPLIT:
        first, second = move.steps
        pawn, other = (pawn_name(_, rules, move, step.pawn) for step in move.steps)
        # Translators: a 7 that is split between two pawns, with each one's count. It has to read as a typed move.
        return _("{pawn} {n}, {other} {rest}", pawn=pawn, n=first.squares, other=other, rest=second.squares)
    return _step_text(_, rules, move, move.steps[0])


def with_card(_: Language, rules: Rules, move: Move) -> str:
    """Describe a play as it can be typed. If it is played from a hand, the card comes first."""
    text = gist(_, rules, move)
    return f"{names.card(move.card)} · {text}" if rules.points and move.steps else text


def hurts_own_side(rules: Rules, move: Move) -> bool:
    """Return whether a play bumps one of the player's own pawns, or a partner's."""
    return any(COLOUR_OF[pawn] in rules.side(move.colour) for pawn, _ in move.bumped)


def _effects(_: Language, rules: Rules, move: Move, warn: bool) -> list[str]:
    """List a play's slides, arrivals Home and bumps. With `warn`, bumps of the player's own side are set apart."""
    effects = []
    side = rules.side(move.colour)
    for step in move.steps:
        pawn = pawn_name(_, rules, move, step.pawn)
        is_split = move.kind is Kind.SPLIT
        if step.end != step.landing:
            # Translators: each of these follows a play, as in "A forward 3, slides". After a split it names the pawn.
            effects.append(_("{pawn} slides", pawn=pawn) if is_split else _("slides"))
        if step.end == HOME:
            effects.append(_("{pawn} gets Home", pawn=pawn) if is_split else _("gets Home"))
    own = [pawn for pawn, _square in move.bumped if warn and COLOUR_OF[pawn] in side]
    others = [names.pawn(_, pawn) for pawn, _square in move.bumped if pawn not in own and pawn != move.target]
    if move.kind is Kind.SWAP and move.target in dict(move.bumped):
        others.insert(0, names.pawn(_, move.target or 0))
    if others:
        effects.append(_("bumps {pawns}", pawns=names.together(_, others)))
    if own:  # first, so that a long label never loses it
        pawns = names.together(_, [pawn_name(_, rules, move, pawn) for pawn in own])
        effects.insert(0, _.plural("bumps your own {pawns}", "bumps your own {pawns}", len(own), pawns=pawns))
    return effects


def _with_effects(_: Language, play: str, effects: Sequence[str]) -> str:
    for effect in effects:
        # Translators: a play, and one thing that it brings about, such as "slides".
        play = _("{play}, {effect}", play=play, effect=effect)
    return play


def label(_: Language, rules: Rules, move: Move, *, name_the_card: bool = True) -> str:
    """Describe a play as it is offered: "B forward 5, slides, bumps Blue A"."""
    effects = [_("wins the game!")] if wins(rules, move) else _effects(_, rules, move, warn=True)
    return _with_effects(_, with_card(_, rules, move) if name_the_card else gist(_, rules, move), effects)


def labels(_: Language, rules: Rules, offer: Offer) -> list[str]:
    """Describe each play of an offer, after the number that it has on the picture, if any."""
    several_cards = len({move.card for move in offer.plays} | {scope.card for scope in offer.scopes} - {None}) > 1
    found = []
    for move, number in zip(offer.plays, offer.numbers, strict=True):
        if number and several_cards:  # the label begins with its card and a dot
            found.append(f"({number}) {label(_, rules, move)}")
        elif number:
            found.append(f"{number} · {label(_, rules, move, name_the_card=False)}")
        else:
            found.append(label(_, rules, move, name_the_card=several_cards))
    return found


def scope_label(_: Language, rules: Rules, moves: Sequence[Move], scope: Scope) -> str:
    """Name the part of a turn's plays that a button leads to."""
    move = next(move for move in moves if scope.holds(move))
    if scope.pawn is None:
        return _("Play the {card}…", card=names.card(move.card))
    pawn = pawn_name(_, rules, move, scope.pawn)
    if scope.other is not None:
        return _("Split: {pawn} and {other}…", pawn=pawn, other=pawn_name(_, rules, move, scope.other))
    return _("Swap {pawn}…", pawn=pawn) if move.card is Card.ELEVEN else _("Split: {pawn} and another…", pawn=pawn)


def told(_: Language, rules: Rules, move: Move) -> str:
    """Describe a play that has been made, for everyone at the table."""
    return _with_effects(_, gist(_, rules, move), _effects(_, rules, move, warn=False))
