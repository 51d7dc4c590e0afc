"""Looking without changing anything: the board, the log, the chances, the rules and one's games."""

from dataclasses import replace

from bot.chat.handlers.call import Call
from bot.chat.screens.choices import choices, moves_of
from bot.chat.screens.message import Message, Part, rows
from bot.chat.screens.paging import LAST_PAGE, pager
from bot.chat.screens.public import next_step
from bot.table import clock
from bot.table.refusals import require_playing
from bot.table.servers import load_settings
from bot.table.state import Status, Table
from bot.words import advice, manual, names, plays, position, status, story
from bot.words.language import Language
from bot.words.reading import MAX_LISTED
from engine.computer.evaluator import chances as evaluate
from engine.rules import EDITIONS

LOG_PAGE = 15
GAMES_LISTED = 20
TEXT_ROOM = 3800  # of the 4000 characters that a message may hold


async def board(call: Call) -> None:
    await call.act(lambda table, actor: replace(table))  # a new version, so that it is posted even if this fails


async def board_as_text(call: Call) -> None:
    _, table = call.language, await call.table()
    require_playing(table)
    game, seat = table.started, table.seat_of(call.user)
    texts = [names.lines(_("### The board"), *position.pawn_lines(_, game.board, in_full=True)), status.turn(_, table)]
    if seat and seat.colour is not None and table.rules.points:
        texts.append(names.hand(_, game.hands[seat.colour]))
    controls: list[Part] = [*rows(next_step(_, table))]
    if clock.waits_for_person(table) and seat is table.mover and game.hand:
        moves = moves_of(table, None)
        listed = [f"- {advice.command(_, m.kind)} {plays.label(_, game.rules, m)}" for m in moves[:MAX_LISTED]]
        listed = listed if len(moves) <= MAX_LISTED and len("".join(listed)) < TEXT_ROOM / 2 else []
        texts.append(names.lines(*listed) or advice.what_to_do(_, game.rules, moves))
        controls = [*choices(_, table, moves)]
    for extra in (story.story(_, table), status.distances(_, table), names.lines(*position.landmarks(_, game.board))):
        if len("".join([*texts, extra])) < TEXT_ROOM:
            texts.append(extra)
    await call.reply.tell(Message.of(*texts, *controls), in_place=True)


async def log(call: Call, wanted: str, *_tag: str) -> None:
    _, table = call.language, await call.table()
    last = max(0, table.turns - 1) // LOG_PAGE
    page = last if wanted == LAST_PAGE else min(int(wanted), last)
    text = story.log_page(_, table, page * LOG_PAGE, await call.tables.log(table, page * LOG_PAGE, LOG_PAGE))
    await call.reply.tell(Message.of(text, *pager(_, "log", table.id, page, last)), in_place=True)


async def chances(call: Call) -> None:
    _, table = call.language, await call.table()
    require_playing(table)
    odds = sorted(evaluate(table.started.view()).items(), key=lambda pair: -pair[1])
    bars = [
        f"`{'█' * round(10 * chance):░<10}` **{names.percent(chance)}** "
        + names.together(_, [names.marked(_, own) for own in table.rules.side(colour)])
        for colour, chance in odds
        if colour == min(table.rules.side(colour))
    ]
    note = _("The expert’s estimate, from the board and the discards alone.")
    await call.reply.tell(names.lines(f"### {names.captions(_).chart}", *bars, f"-# {note}"))


async def rules(call: Call) -> None:
    """The rules of the game in this channel, or else the server's default ones."""
    if stored := await call.tables.open_in(call.channel):
        in_force = stored.table.rules
    else:
        in_force = EDITIONS[(await load_settings(call.tables.database, call.guild)).edition]
    await call.reply.tell(manual.rules_text(call.language, in_force))


async def show_help(call: Call) -> None:
    await call.reply.tell(manual.help_text(call.language))


def _my_turn(table: Table, user: int) -> bool:
    return clock.waits_for_person(table) and table.mover.user == user


def _state(_: Language, table: Table, user: int) -> str:
    if table.status is Status.LOBBY:
        return _("in the lobby")
    if _my_turn(table, user):
        deadline = clock.deadline(table)
        return _("**your turn**") + ("" if deadline is None else f" · ⏳ {names.relative_time(deadline)}")
    return _("paused") if table.paused else _("waiting for {colour}", colour=names.marked(_, table.started.turn))


async def my_games(call: Call) -> None:
    _, mine = call.language, await call.tables.seating(call.user)
    if not mine:
        await call.reply.tell(_("You are not in any game. Start one with `/sorry new`."))
        return
    mine.sort(key=lambda stored: (not _my_turn(stored.table, call.user), stored.table.since))
    listed = []
    for table, screen in mine[:GAMES_LISTED]:
        link = f"https://discord.com/channels/{table.guild or '@me'}/{table.channel}/{screen.message or ''}"
        listed.append(f"- {link.rstrip('/')} · {_state(_, table, call.user)}")
    more = _("…and {n} more.", n=len(mine) - GAMES_LISTED) if len(mine) > GAMES_LISTED else None
    await call.reply.tell(names.lines(_("### Your games"), *listed, more))
