"""A table's one public message: its lobby, its board, or how it ended."""

from collections.abc import Sequence
from functools import partial
from typing import Literal

from discord import ButtonStyle, ui

from bot.chat.controls import Control, Cost
from bot.chat.screens.choices import choices, draw_button, moves_of
from bot.chat.screens.lobby import JOIN, OPTIONS, lobby_message
from bot.chat.screens.message import Item, Message, Part, Picture, button, rows
from bot.table import endings, results
from bot.table.refusals import allowed
from bot.table.state import Actor, Need, Pace, Status, Summons, Table, Turn
from bot.table.turns import draws_unasked
from bot.table.venue import Reach
from bot.words import finale, names, position, status, story
from bot.words.language import Language
from engine.computer.recap import Recap
from engine.moves import Move
from render.board import Scene
from render.chart import draw_chart

BACK = Control[()]("back")
RESUME = Control[()]("resume")
CLAIM = Control[()]("claim")
AGREE = Control[()]("agree")
AGREE_PACE = Control[Pace]("tempo")
NEW = Control[()]("new", Cost.POST)
CONTINUE = Control[()]("continue")
REMATCH = Control[()]("rematch", Cost.POST)
AUTO_DRAW = Control[bool]("auto")
HAND = Control[()]("hand")
HINT = Control[()]("hint", Cost.LOOK)
LOG = Control[int | Literal["last"]]("log", Cost.LOOK)  # the page
CHANCES = Control[()]("chances", Cost.LOOK)
DETAILS = Control[()]("details", Cost.LOOK)
REPLAY = Control[()]("replay", Cost.REPLAY)


def board_image(_: Language, scene: Scene) -> Picture:
    headline = scene.banner or scene.captions.headline(scene.turn, scene.winners)
    alt = position.alt_text(_, scene.board, headline, scene.card)
    return Picture("board.png", scene, alt, names.lines(*position.pawn_lines(_, scene.board, in_full=True)))


def _scene(_: Language, table: Table, moves: Sequence[Move] = ()) -> Scene:
    game, winners = table.started, results.winners(table)
    banner = _("Game over") if table.status is Status.ABANDONED else _("Paused") if table.need is Need.RESUME else None
    return Scene(
        game.board,
        winners[0] if winners else game.turn,
        None if winners else game.face_up,
        trail=[turn.move for turn in story.last_round(table)],
        choices=moves,
        winners=winners[:2],
        banner=banner,
        captions=names.captions(_),
    )


def _log_button(_: Language, table: Table) -> Item:
    return button(_("Log"), LOG.id(table.id, "last"))


def _afterwards(_: Language, table: Table) -> list[Item]:
    return [_log_button(_, table), button(_("Details"), DETAILS.id(table.id))]


def next_steps(_: Language, table: Table) -> list[Item]:
    """What moves the game on, when it is not a choice of plays."""
    if table.need is Need.RESUME:
        return [button(_("Resume"), RESUME.id(table.id), ButtonStyle.success)] if table.clock.paused else []
    if table.rules.points:
        return [button(_("My hand"), HAND.id(table.id), ButtonStyle.primary, "🃏")]
    if table.need is Need.PLAY or all(draws_unasked(table, seat) for seat in table.seats if seat.present):
        return []
    return [draw_button(_, table), button(_("Always draw for me"), AUTO_DRAW.id(table.id, True))]


def _board(_: Language, table: Table) -> Message:
    game, moves = table.id, moves_of(table, None) if table.need is Need.PLAY else []
    away, vacated = any(s.away for s in table.seats), any(s.vacated for s in table.seats)
    if table.tournament_slot:  # where a seat that was left is only its own player's to take
        away, vacated = any(p.person and p.out and not p.resigned for p in table.players), False
    votes, anyone_out = table.votes, any(player.out for player in table.players)
    claimable = anyone_out and any(allowed(endings.claim, table, Actor(user, 0)) for user in table.users)
    may_stick = table.venue.reach is Reach.ANSWERS and table.need in (Need.COMPUTER, Need.FORCED)  # if a token expires
    opening = table.history.turns < len(table.seats) or (table.awaited and not table.mover.seen)
    return Message(
        status.opening(_, table) if opening else None,
        board_image(_, _scene(_, table, table.started.moves() if table.need is Need.FORCED else moves)),
        names.lines(story.story(_, table), status.distances(_, table)),
        ui.Separator(),
        status.turn(_, table),
        *choices(_, table, moves, numbered=True),
        *rows(
            button(_("Continue"), CONTINUE.id(game)) if may_stick else None,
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
            button(_("Hint"), HINT.id(game)) if moves and table.hints_allowed else None,
            button(_("Options"), OPTIONS.id(game)),
        ),
    )


def _recap(_: Language, table: Table, recap: Recap, turns: Sequence[Turn]) -> list[Part]:
    order = sorted(results.places(table), key=lambda colour: colour not in table.rules.side(recap.winner))
    lines = order[::2] if table.rules.teams else order
    turned = None if recap.turning_point is None else recap.turning_point + 1
    draw = partial(draw_chart, recap.chances, lines, turned, names.captions(_))
    alt = f"{names.captions(_).chart}. {finale.turning_point(_, recap) or finale.headline(_, table)}"
    return [Picture("chances.png", draw, alt), finale.recap_lines(_, table, turns, recap)]


def _final(_: Language, table: Table, recap: Recap | None, turns: Sequence[Turn], offers: Sequence[Item]) -> Message:
    return Message(
        finale.victory(_, table),
        board_image(_, _scene(_, table)),
        finale.standings_lines(_, table),
        *(_recap(_, table, recap, turns) if recap else ()),
        _("The tournament’s standings are in {link}", link=f"<#{table.tournament_slot.channel}>")
        if table.tournament_slot
        else None,
        *rows(
            None if table.tournament_slot else button(_("Rematch"), REMATCH.id(table.id), ButtonStyle.success),
            *offers,
            button(_("Replay"), REPLAY.id(table.id)),
            *_afterwards(_, table),
        ),
    )


def public_message(
    table: Table, recap: Recap | None = None, turns: Sequence[Turn] = (), offers: Sequence[Item] = ()
) -> Message:
    """Make a table's message. `offers` are the features' buttons for a finished game."""
    _ = names.spoken_at(table)
    again = None if table.venue.member else button(_("New game"), NEW.id(table.id))
    match table.status:
        case Status.LOBBY:
            return lobby_message(_, table)
        case Status.PLAYING:
            return _board(_, table)
        case Status.FINISHED:
            return Message(_final(_, table, recap, turns, offers), *rows(again))
        case Status.ABANDONED if table.game is None:
            return Message(status.ending(_, table), *rows(again))
        case Status.ABANDONED:
            image = board_image(_, _scene(_, table))
            ending = names.lines(status.ending(_, table), finale.dropouts(_, table), finale.rating_line(_, table))
            return Message(image, ending, *rows(again, *_afterwards(_, table)))


def ping_message(table: Table, seconds_left: float | None) -> Message:
    """Plain, because a phone shows no text for a ping in any other kind of message."""
    return Message(status.ping(names.spoken_at(table), table, seconds_left), ping=[table.awaited or 0], plain=True)


def summons_message(table: Table, summons: Summons) -> Message:
    return Message(status.summons(names.spoken_at(table), table, summons), ping=summons.people, plain=True)


def line_message(table: Table) -> Message:
    return Message(finale.thread_line(names.spoken_at(table), table))
