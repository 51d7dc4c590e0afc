"""A table's one public message: its lobby, its board, or how it ended."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Literal

from discord import ButtonStyle, ui

from bot.chat.controls import Control, Cost, Step
from bot.chat.screens.choices import choices, draw_button, offer_of
from bot.chat.screens.lobby import JOIN, OPTIONS, lobby_message
from bot.chat.screens.message import Item, Message, Part, Picture, button, ping, rows
from bot.table import endings, holdups, results, solo
from bot.table.refusals import allowed
from bot.table.state import Actor, Need, Pace, Status, Summons, Table, Turn
from bot.table.turns import draws_unasked
from bot.table.venue import Reach
from bot.words import finale, names, pings, position, status, story
from bot.words.language import Language
from engine.computer.players import Level
from engine.computer.recap import Recap
from engine.offers import Offer
from render.board import Scene
from render.chart import draw_chart

BACK = Control[()]("back")
RESUME = Control[()]("resume")
CLAIM = Control[()]("claim")
PLAY_FOR_THEM = Control[Step]("playfor")
PING_THEM = Control[Step]("nudge")
AGREE = Control[()]("agree")
AGREE_PACE = Control[Pace]("tempo")
NEW = Control[()]("new", Cost.POST)
CONTINUE = Control[()]("continue")
REMATCH = Control[()]("rematch", Cost.POST)
NEXT_LEVEL = Control[Level]("harder", Cost.POST)
OTHER_OPTIONS = Control[()]("vary", Cost.POST)
AUTO_DRAW = Control[bool]("auto")
HAND = Control[()]("hand")
HINT = Control[()]("hint", Cost.LOOK)
LOG = Control[int | Literal["last"]]("log", Cost.LOOK)  # the page
CHANCES = Control[()]("chances", Cost.LOOK)
DETAILS = Control[()]("details", Cost.LOOK)
REPLAY = Control[()]("replay", Cost.REPLAY)


def board_image(_: Language, scene: Scene, news: str | None = None) -> Picture:
    """Return a board's picture, with its alternative text and the words to show if it cannot be drawn.

    `news` ends the alternative text, and tells what the trails show.
    """
    headline = scene.banner or scene.captions.headline(scene.turn, scene.winners)
    if scene.reason:
        headline = f"{headline} ({scene.reason})"
    alt = names.sentences(position.alt_text(_, scene.board, headline, scene.card), news)
    return Picture("board.png", scene, alt, names.lines(*position.pawn_lines(_, scene.board, in_full=True)))


def scene_of(_: Language, table: Table, offer: Offer | None = None) -> Scene:
    """Return what to draw for a table, with any offer marked."""
    game = table.started
    winners = results.winners(table)
    banner = None
    if table.status is Status.ABANDONED:
        banner = _.picture("Game over")
    elif table.need is Need.RESUME:
        banner = _.picture("Paused")
    return Scene(
        game.board,
        winners[0] if winners else game.turn,
        None if winners else game.face_up,
        trail=[turn.move for turn in story.last_round(table)],
        offer=offer or Offer(),
        winners=winners[:2],
        banner=banner,
        reason=finale.reason_in_picture(_, table) if winners else None,
        captions=names.captions(_),
    )


def _log_button(_: Language, table: Table) -> Item:
    return button(_("Log"), LOG.id(table.id, "last"))


def _log_and_details(_: Language, table: Table) -> list[Item]:
    return [_log_button(_, table), button(_("Details"), DETAILS.id(table.id))]


def next_steps(_: Language, table: Table) -> list[Item]:
    """Return the buttons that move the game on when there is no play to choose: resume, see the hand, or draw."""
    if table.need is Need.RESUME:
        return [button(_("Resume"), RESUME.id(table.id), ButtonStyle.success)] if table.clock.paused else []
    if table.rules.points:
        return [button(_("My hand"), HAND.id(table.id), ButtonStyle.primary, "🃏")]
    if table.need is Need.PLAY or all(draws_unasked(table, seat) for seat in table.seats if seat.present):
        return []
    return [draw_button(_, table), button(_("Always draw for me"), AUTO_DRAW.id(table.id, True))]


def _playing_message(_: Language, table: Table) -> Message:
    """Return the message of a game in progress."""
    game = table.id
    offer = offer_of(table) if table.need in (Need.PLAY, Need.FORCED) else None
    choosing = table.need is Need.PLAY
    away = any(seat.away for seat in table.seats)
    vacated = any(seat.vacated for seat in table.seats)
    if table.tournament_slot:  # in a tournament, only the player who left a seat may take it again
        away = any(player.person and player.out and not player.resigned for player in table.players)
        vacated = False
    votes = table.votes
    anyone_out = any(player.out for player in table.players)
    claimable = anyone_out and any(allowed(endings.claim, table, Actor(user, 0)) for user in table.users)
    # Where the bot can only answer, automatic turns cannot be shown once the board's token expires.
    may_stall = table.venue.reach is Reach.ANSWERS and table.need in (Need.COMPUTER, Need.FORCED)
    may_be_held_up = holdups.playable_from(table) is not None
    opening = table.history.turns < len(table.seats) or (table.awaited and not table.mover.seen)
    return Message(
        status.opening(_, table) if opening else None,
        board_image(_, scene_of(_, table, offer), story.spoken(_, table)),
        names.lines(story.story(_, table), status.legend(_, table)),
        ui.Separator(),
        status.turn(_, table),
        *(choices(_, table, offer) if offer and choosing else ()),
        *rows(
            button(_("Continue"), CONTINUE.id(game)) if may_stall else None,
            *next_steps(_, table),
            button(_("I’m back"), BACK.id(game), ButtonStyle.success) if away else None,
            button(_("Take the free seat"), JOIN.id(game)) if vacated else None,
            button(_("Claim the win"), CLAIM.id(game), ButtonStyle.success) if claimable else None,
            button(_("Agree to end"), AGREE.id(game), ButtonStyle.danger) if votes.to_end else None,
            button(_("Agree to the pace"), AGREE_PACE.id(game, votes.pace)) if votes.for_pace else None,
        ),
        *rows(
            _log_button(_, table),
            button(_("Chances"), CHANCES.id(game)),
            button(_("Hint"), HINT.id(game)) if choosing and table.hints_allowed else None,
            button(_("Options"), OPTIONS.id(game)),
            button(_("Play for them"), PLAY_FOR_THEM.id(game, table.step)) if may_be_held_up else None,
        ),
    )


def _recap(_: Language, table: Table, recap: Recap, turns: Sequence[Turn]) -> list[Part]:
    """Return the chart of a finished game's chances, with the winner's side first, and the words that go with it."""
    result = results.result_of(table)
    if recap.winner not in result.winners:  # the colour that got Home had dropped out, so no card turned the result
        recap = replace(recap, turning_point=None)
    order = sorted(result.places, key=lambda colour: colour not in table.rules.side(recap.winner))
    lines = order[::2] if table.rules.teams else order
    turning_point = None if recap.turning_point is None else recap.turning_point + 1
    draw = partial(draw_chart, recap.chances, lines, turning_point, names.captions(_))
    alt = names.sentences(
        names.with_stop(_, names.captions(_).chart), finale.turning_point(_, recap) or finale.headline(_, table)
    )
    return [Picture("chances.png", draw, alt), finale.recap_lines(_, table, turns, recap)]


def _result_message(
    _: Language, table: Table, recap: Recap | None, turns: Sequence[Turn], offers: Sequence[Item]
) -> Message:
    """Return the message of a finished game."""
    slot = table.tournament_slot
    result = results.result_of(table)
    alone = solo.lone_player(table) is not None
    level = solo.level_earned(table, recap.losses if recap else {}, turns)
    return Message(
        finale.victory(_, table, result),
        board_image(_, scene_of(_, table)),
        finale.standings_lines(_, table, result),
        *(_recap(_, table, recap, turns) if recap else ()),
        _("The tournament’s standings are in {link}", link=f"<#{slot.channel}>") if slot else None,
        *rows(
            None if slot else button(_("Rematch"), REMATCH.id(table.id), ButtonStyle.success),
            button(names.challenge_of(_, level), NEXT_LEVEL.id(table.id, level), ButtonStyle.success)
            if level
            else None,
            button(_("Other options"), OTHER_OPTIONS.id(table.id)) if alone else None,
        ),
        *rows(
            *offers,
            button(_("Replay"), REPLAY.id(table.id)),
            *_log_and_details(_, table),
        ),
    )


def public_message(
    table: Table, recap: Recap | None = None, turns: Sequence[Turn] = (), offers: Sequence[Item] = ()
) -> Message:
    """Make a table's message. `offers` are the features' buttons for a finished game."""
    _ = names.table_language(table)
    again = None if table.venue.member else button(_("New game"), NEW.id(table.id))
    match table.status:
        case Status.LOBBY:
            return lobby_message(_, table)
        case Status.PLAYING:
            return _playing_message(_, table)
        case Status.FINISHED:
            return Message(_result_message(_, table, recap, turns, offers), *rows(again))
        case Status.ABANDONED if table.game is None:
            return Message(finale.without_a_winner(_, table), *rows(again))
        case Status.ABANDONED:
            image = board_image(_, scene_of(_, table))
            return Message(image, finale.without_a_winner(_, table), *rows(again, *_log_and_details(_, table)))


def ping_message(table: Table, now: float, *, reminder: bool) -> Message:
    """Return the ping for a turn."""
    return ping(pings.turn(names.table_language(table), table, now, reminder=reminder), [table.awaited or 0])


def away_message(table: Table, person: int) -> Message:
    """Return the ping for someone whose seat the computer has taken."""
    return ping(pings.gone_away(names.table_language(table), table, person), [person])


def summons_message(table: Table, summons: Summons) -> Message:
    """Return the ping that summons people to a table."""
    return ping(pings.summons(names.table_language(table), table, summons), summons.pinged)


def line_message(table: Table) -> Message:
    """Return the line about a thread's game that is shown in the parent channel."""
    return Message(finale.thread_line(names.table_language(table), table))
