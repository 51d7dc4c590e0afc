"""A table's one public message: its lobby, its board, or how it ended."""

from collections.abc import Sequence
from functools import partial

from discord import ButtonStyle, ui

from bot.chat.screens.choices import choices, moves_of
from bot.chat.screens.lobby import lobby_message
from bot.chat.screens.message import Item, Message, Part, button, control_id, rows
from bot.chat.screens.paging import LAST_PAGE
from bot.chat.screens.painter import Painter
from bot.table import clock
from bot.table.export import record_of
from bot.table.state import Status, Table
from bot.table.tables import Tables
from bot.words import names, position, results, status, story
from bot.words.language import Language, language
from engine.computer.recap import recap_in_steps
from engine.moves import Move
from engine.scoring import standings
from render.board import Scene
from render.chart import draw_chart


async def board_image(_: Language, painter: Painter, scene: Scene) -> Part:
    """The image with its alt text, or the position in words if it cannot be drawn."""
    headline = scene.banner or scene.captions.headline(scene.turn, scene.winners)
    alt = position.alt_text(_, scene.board, headline, scene.card)
    return await painter.board(scene, alt) or names.lines(*position.pawn_lines(_, scene.board, in_full=True))


def _scene(_: Language, table: Table, moves: Sequence[Move] = ()) -> Scene:
    game = table.started
    return Scene(
        game.board,
        game.turn,
        game.face_up,
        trail=[turn.move for turn in story.last_round(table)],
        choices=moves,
        winners=() if game.winner is None else game.rules.side(game.winner),
        banner=_("Game over") if table.ending else _("Paused") if table.paused else None,
        captions=names.captions(_),
    )


def _log_button(_: Language, table: Table) -> Item:
    return button(_("Log"), control_id("log", table.id, LAST_PAGE))


def next_step(_: Language, table: Table) -> Item | None:
    """The one button that moves the game on, when it is not a choice of plays."""
    if table.paused:
        return button(_("Resume"), control_id("resume", table.id), ButtonStyle.success) if table.attended else None
    if table.rules.points:
        return button(_("My hand"), control_id("hand", table.id), ButtonStyle.primary, "🃏")
    if table.started.hand and table.mover.present:
        return None
    custom_id = control_id("draw", table.id, table.step)
    return button(_("Draw a card"), custom_id, ButtonStyle.primary, "🃏", off=not table.mover.present)


async def _board(_: Language, painter: Painter, table: Table) -> Message:
    game, choosing = table.id, clock.waits_for_person(table) and bool(table.started.hand)
    moves = moves_of(table, None) if choosing and not table.rules.points else []
    away, vacated = any(s.away for s in table.seats), any(s.vacated for s in table.seats)
    return Message.of(
        status.opening(_, table)
        if table.turns < len(table.seats) or (table.mover.present and not table.mover.seen)
        else None,
        await board_image(_, painter, _scene(_, table, moves)),
        names.lines(story.story(_, table), status.distances(_, table)),
        ui.Separator(),
        status.turn(_, table),
        *choices(_, table, moves, numbered=True),
        *rows(
            next_step(_, table),
            button(_("I’m back"), control_id("back", game), ButtonStyle.success) if away else None,
            button(_("Take the free seat"), control_id("join", game)) if vacated else None,
            button(_("Agree to end"), control_id("agree", game), ButtonStyle.danger) if table.votes_to_end else None,
        ),
        *rows(
            _log_button(_, table),
            button(_("Chances"), control_id("chances", game)),
            button(_("Hint"), control_id("hint", game)) if moves and table.hints_allowed else None,
            button(_("Options"), control_id("options", game)),
        ),
    )


async def _recap(_: Language, tables: Tables, painter: Painter, table: Table) -> list[Part]:
    record = record_of(table, await tables.log(table))
    summary = await painter.in_steps(recap_in_steps(record))
    if summary is None:
        return []
    order = list(standings(table.rules, table.started.board))
    lines = order[::2] if table.rules.teams else order
    draw = partial(draw_chart, summary.chances, lines, summary.turning_point + 1, names.captions(_))
    alt = f"{names.captions(_).chart}. {results.turning_point(_, record, summary)}"
    return [await painter.image("chances.png", draw, alt, slow=True), results.recap_lines(_, record, summary)]


async def _final(_: Language, tables: Tables, painter: Painter, table: Table) -> Message:
    return Message.of(
        results.victory(_, table),
        await board_image(_, painter, _scene(_, table)),
        story.turn_line(_, table.rules, table.recent[-1]),
        results.standings_lines(_, table),
        *await _recap(_, tables, painter, table),
        names.lines(*names.small([results.seed_line(_, table), status.fingerprint(_, table)])),
        *rows(
            button(_("Rematch"), control_id("rematch", table.id), ButtonStyle.success),
            button(_("Replay"), control_id("replay", table.id)),
            _log_button(_, table),
        ),
    )


async def public_message(tables: Tables, painter: Painter, table: Table) -> Message:
    _ = language(table.options.language)
    match table.status:
        case Status.LOBBY:
            return lobby_message(_, table)
        case Status.PLAYING:
            return await _board(_, painter, table)
        case Status.FINISHED:
            return await _final(_, tables, painter, table)
        case Status.ABANDONED if table.game is None:
            return Message.of(status.ending(_, table))
        case Status.ABANDONED:
            image = await board_image(_, painter, _scene(_, table))
            ending = names.lines(status.ending(_, table), results.rating_line(_, table))
            return Message.of(image, ending, *rows(_log_button(_, table)))
