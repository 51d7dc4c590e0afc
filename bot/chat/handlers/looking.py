"""Looking without changing anything: the board, the log, the chances and the rules."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Literal

from discord import app_commands

from bot.chat.context import Context
from bot.chat.controls import Cost
from bot.chat.handlers.listing import seats_elsewhere
from bot.chat.handlers.personal_data import PRIVACY
from bot.chat.routes import Routes
from bot.chat.screens.choices import choices, offer_of
from bot.chat.screens.message import Part, button, pager, rows
from bot.chat.screens.panels import COMMANDS, FINGERPRINT, HELP, RULES, TEXT, help_message
from bot.chat.screens.public import CHANCES, CONTINUE, LOG, next_steps
from bot.errors import TooBusy
from bot.store import games
from bot.table.refusals import require_playing
from bot.table.state import Actor, Need, Status, Table
from bot.words import advice, manual, names, plays, position, status, story
from bot.words.typed_moves import MAX_LISTED
from engine.computer.evaluator import chances as evaluate
from engine.offers import winning_first
from engine.rules import EDITIONS

LOG_PAGE = 15  # turns
TEXT_ROOM = 3800  # of the 4000 characters that a message may hold

routes = Routes()


@routes.on(CONTINUE)
async def board(context: Context) -> None:
    """Show the board again, or the result after a game. This also makes the bot retry posting where it was refused."""

    def retry_posting(table: Table, _actor: Actor) -> Table:
        if not table.venue.permitted:
            return table
        return replace(table, venue=table.venue.worth_a_try())

    await context.act(retry_posting, again=True)
    if context.reply.pressed is None:
        if elsewhere := await seats_elsewhere(context):
            await context.tell(elsewhere)
        await context.offer_invite()


@routes.on(TEXT)
async def board_as_text(context: Context) -> None:
    """Describe the game in words, privately, with the person's plays if it is their turn to choose."""
    _ = context.language
    table = await context.table()
    require_playing(table)
    game = table.started
    seat = table.seat_of(context.user)
    texts = [names.lines(_("### The board"), *position.pawn_lines(_, game.board, in_full=True)), status.turn(_, table)]
    if seat and seat.colour is not None and table.rules.points:
        texts.append(names.hand(_, game.hands[seat.colour]))
    items: list[Part] = [*rows(*next_steps(_, table))]
    if table.awaited == context.user and table.need is not Need.DRAW:
        moves = winning_first(table.rules, game.moves())
        commands = {move.kind: f"{advice.command(_, move.kind)} " if context.has_commands else "" for move in moves}
        listed = [f"- {commands[move.kind]}{plays.label(_, game.rules, move)}" for move in moves[:MAX_LISTED]]
        if len(moves) > MAX_LISTED or len("".join(listed)) >= TEXT_ROOM / 2:
            listed = []
        texts.append(names.lines(*listed) or advice.what_to_do(_, game.rules, moves))
        items = [*choices(_, table, offer_of(table))]
    for extra in (
        story.story(_, table, in_full=True),
        status.distances(_, table),
        names.lines(*position.landmarks(_, game.board)),
    ):
        if len("".join([*texts, extra])) < TEXT_ROOM:
            texts.append(extra)
    await context.tell(*texts, *items, in_place=True)


@routes.on(LOG)
async def log(context: Context, wanted: int | Literal["last"]) -> None:
    """Show a page of the game's log. After the game, it also marks faults: in a game that is not rated, one's own."""
    _ = context.language
    table = await context.table()
    last = max(0, table.history.turns - 1) // LOG_PAGE
    page = last if wanted == "last" else min(wanted, last)
    turns = await games.turns(context.database, table.id)
    losses: dict[int, float] = {}
    if table.status is Status.FINISHED:
        with suppress(TooBusy):  # the log is worth seeing without them
            judged = await context.presenter.judge.losses_by_player(table, turns)
            shown = [own for player, own in judged.items() if table.rated or player.person == context.user]
            losses = {turn: loss for own in shown for turn, loss in own.items()}
    text = story.log_page(_, table, page * LOG_PAGE, turns[page * LOG_PAGE :][:LOG_PAGE], losses)
    await context.tell(text, *pager(_, partial(LOG.id, table.id), page, last), in_place=True)


@routes.on(CHANCES)
async def chances(context: Context) -> None:
    """Show each side's chance of winning, as a bar."""
    _ = context.language
    table = await context.table()
    require_playing(table)
    odds = sorted(evaluate(table.started.view()).items(), key=lambda pair: -pair[1])
    bars = []
    for colour, chance in odds:
        side = table.rules.side(colour)
        if colour == min(side):  # partners share one bar
            bar = "█" * round(10 * chance)
            colours = names.together(_, [names.marked(_, own) for own in side])
            bars.append(f"`{bar:░<10}` **{names.percent(_, chance)}** {colours}")
    note = _("The expert’s estimate, from what everyone can see.")
    await context.tell(names.lines(_("### Chance of winning"), *bars, f"-# {note}"))


@routes.on(RULES)
@routes.command("sorry rules", "Read the rules")
async def rules(context: Context) -> None:
    """Show the rules of the game in this channel, or else the server's default ones."""
    stored = await games.open_in(context.database, context.channel)
    in_force = stored.table.rules if stored else EDITIONS[(await context.settings()).edition]
    await context.tell(manual.rules_text(context.language, in_force))


@routes.on(HELP)
@routes.command("sorry help", "See how to play here")
async def show_help(context: Context) -> None:
    _ = context.language
    if context.has_commands:
        await context.tell(help_message(_, context.core.command_ids))
    else:
        await context.tell(manual.button_help(_), *rows(button(_("Privacy"), PRIVACY.id(0))))


@routes.on(COMMANDS)
async def list_commands(context: Context) -> None:
    await context.tell(manual.commands_text(context.language, context.core.command_ids))


@routes.on(FINGERPRINT)
async def fingerprint(context: Context) -> None:
    _ = context.language
    why = _("The deck was shuffled when the game began. Once someone has won, its seed can be checked against this.")
    await context.tell(names.lines(why, status.fingerprint(_, await context.table())))


@routes.command("sorry board", "Bring the board to the bottom of the channel, or read it as text")
@app_commands.describe(text="Describe the board in words, privately")
async def board_by_command(context: Context, text: bool = False) -> None:
    if text:
        await board_as_text(context)
    else:
        context.spend(Cost.POST)
        await board(context)
