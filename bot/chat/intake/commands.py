"""The slash commands. Each reads its options and hands over to a handler."""

import asyncio
from collections.abc import Sequence

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, TranslationContextLocation, locale_str

from bot.chat import places
from bot.chat.controls import Cost
from bot.chat.handlers import (
    afterwards,
    ending,
    leaderboard,
    listing,
    looking,
    opening,
    personal_data,
    playing,
    puzzle,
    review,
    settings,
    stats,
    tournament,
)
from bot.chat.intake.dispatcher import Dispatcher, Handler
from bot.chat.intake.routing import doing
from bot.store import games
from bot.store.database import StoreError
from bot.table import clock, lobby, seating, turns
from bot.table.refusals import Refusal
from bot.table.state import Actor, Pace
from bot.table.tournament import ROUND_TIME
from bot.words import names, typed_moves
from bot.words.language import ENGLISH, language
from engine.board import COLOURS
from engine.computer.players import Level
from engine.moves import Kind
from engine.rules import EDITIONS

SUGGEST_SECONDS = 2.0  # autocomplete cannot be deferred
NAMES = (
    TranslationContextLocation.command_name,
    TranslationContextLocation.group_name,
    TranslationContextLocation.parameter_name,
)


class Translator(app_commands.Translator):
    async def translate(
        self, string: locale_str, locale: discord.Locale, context: app_commands.TranslationContextTypes
    ) -> str | None:
        target = language(locale.value)
        if target is ENGLISH:
            return None
        typed = context.location in NAMES and not isinstance(context.data, app_commands.ContextMenu)
        return target.command_name(string.message) if typed else target(string.message)


def _play_command(
    dispatcher: Dispatcher, name: str, description: str, prompt: str, kinds: Sequence[Kind]
) -> app_commands.Command[app_commands.Group, ..., None]:
    async def suggest(interaction: Interaction, current: str) -> list[Choice[str]]:
        database = dispatcher.tables.database
        try:
            async with asyncio.timeout(SUGGEST_SECONDS):
                private = await places.private_game(database, interaction, None)
                table = (private or await games.find(database, interaction.channel_id or 0)).table
            turns.require_card(table, Actor(interaction.user.id, dispatcher.tables.now()))
        except (Refusal, StoreError, TimeoutError):
            return []
        entries = typed_moves.suggestions(language(interaction.locale.value), kinds, current, table)
        return [Choice(name=label, value=value) for label, value in entries]

    @app_commands.command(name=name, description=description)
    @app_commands.describe(play=prompt)
    @app_commands.autocomplete(play=suggest)
    async def command(interaction: Interaction, play: str | None = None) -> None:
        await dispatcher.serve(interaction, lambda context: playing.play_typed(context, kinds, play))

    return command


def _plain_command(
    dispatcher: Dispatcher, name: str, description: str, handler: Handler, cost: Cost = Cost.FREE
) -> app_commands.Command[app_commands.Group, ..., None]:
    @app_commands.command(name=name, description=description)
    async def command(interaction: Interaction) -> None:
        await dispatcher.serve(interaction, handler, cost)

    return command


def _sorry_group(dispatcher: Dispatcher) -> app_commands.Group:
    group = app_commands.Group(name="sorry", description="Play the board game Sorry!")

    @group.command(description="Open a lobby for a new game")
    @app_commands.describe(
        rules="Which edition to play",
        colour="Your colour",
        computers="How many computer players to seat",
        level="How well the computers play",
        first="Who goes first",
        pace="How long a turn may take",
        opponent="Someone to challenge",
    )
    @app_commands.choices(
        rules=[Choice(name=names.edition(ENGLISH, name), value=name) for name in EDITIONS],
        colour=[Choice(name=names.colour(ENGLISH, colour), value=colour.text) for colour in COLOURS],
        level=[Choice(name=names.level(ENGLISH, level), value=level.value) for level in Level],
        pace=[Choice(name=names.pace(ENGLISH, pace), value=pace.value) for pace in Pace],
    )
    async def new(
        interaction: Interaction,
        rules: str | None = None,
        colour: str | None = None,
        computers: app_commands.Range[int, 0, 3] | None = None,
        level: str | None = None,
        first: discord.User | None = None,
        pace: str | None = None,
        opponent: discord.User | None = None,
    ) -> None:
        skill, speed = Level(level) if level else None, Pace(pace) if pace else None
        requested = lobby.NewGameOptions(
            rules, colour, computers, level=skill, pace=speed, first=first.id if first else None
        )
        await dispatcher.serve(
            interaction, lambda context: opening.new_by_command(context, requested, opponent), Cost.POST
        )

    @group.command(name="tournament", description="Open a tournament for 4 to 64 people")
    @app_commands.describe(
        rounds="How many games each person plays (3 if unsaid)",
        rules="Which edition to play",
        pace="How long a turn may take",
    )
    @app_commands.choices(
        rules=[Choice(name=names.edition(ENGLISH, name), value=name) for name in EDITIONS],
        pace=[Choice(name=names.pace(ENGLISH, pace), value=pace.value) for pace in ROUND_TIME],
    )
    async def open_tournament(
        interaction: Interaction,
        rounds: app_commands.Range[int, 1, 5] = 3,
        rules: str | None = None,
        pace: str = Pace.FAST.value,
    ) -> None:
        await dispatcher.serve(
            interaction, lambda context: tournament.new(context, rounds, rules, Pace(pace)), Cost.POST
        )

    @group.command(description="Bring the board to the bottom of the channel, or read it as text")
    @app_commands.describe(text="Describe the board in words, privately")
    async def board(interaction: Interaction, text: bool = False) -> None:
        await dispatcher.serve(
            interaction, *((looking.board_as_text, Cost.FREE) if text else (looking.board, Cost.POST))
        )

    @group.command(name="stats", description="See a player’s results, rating and rivals")
    @app_commands.describe(player="Whose stats to show")
    async def show_stats(interaction: Interaction, player: discord.User | None = None) -> None:
        await dispatcher.serve(
            interaction, lambda context: stats.show(context, player.id if player else None), Cost.LOOK
        )

    plain: list[tuple[str, str, Handler, Cost]] = [
        ("join", "Take a seat, or come back to yours", opening.join, Cost.POST),
        ("leave", "Give up your seat", doing(seating.leave), Cost.FREE),
        ("start", "Start the game", doing(lobby.start), Cost.FREE),
        ("pause", "Pause the game", doing(clock.pause), Cost.POST),
        ("resume", "Go on with a paused game", doing(seating.resume), Cost.FREE),
        ("end", "End the game for everyone", ending.ask_to_end, Cost.FREE),
        ("resign", "Give up the game for good", ending.ask_to_resign, Cost.FREE),
        ("hint", "See the best plays and their chances", playing.hint, Cost.LOOK),
        ("rules", "Read the rules", looking.rules, Cost.FREE),
        ("help", "See how to play here", looking.show_help, Cost.FREE),
        ("games", "List your games, and others to join or watch", listing.show, Cost.LOOK),
        ("replay", "Post the last finished game as an animation", afterwards.replay, Cost.REPLAY),
        ("export", "Get the record of the last finished game", afterwards.export, Cost.EXPORT),
        ("review", "Go over your costliest choices, and try them again", review.show, Cost.LOOK),
        ("puzzle", "Find the best play in today’s five positions", puzzle.show, Cost.LOOK),
        ("leaderboard", "See this server’s best players", leaderboard.show, Cost.LOOK),
        ("settings", "Set this server’s defaults (Manage Server)", settings.show, Cost.FREE),
        ("privacy", "Read what the bot stores", personal_data.show_privacy, Cost.FREE),
        ("forget", "Remove your id and name from everything stored", personal_data.ask_to_forget, Cost.FREE),
    ]
    for command in plain:
        group.add_command(_plain_command(dispatcher, *command))
    return group


def command_tree(client: discord.Client, dispatcher: Dispatcher) -> app_commands.CommandTree[discord.Client]:
    tree = app_commands.CommandTree(client)

    @tree.context_menu(name="Challenge to Sorry!")
    async def challenge(interaction: Interaction, person: discord.User) -> None:
        await dispatcher.serve(
            interaction, lambda context: opening.new_by_command(context, lobby.NewGameOptions(), person), Cost.POST
        )

    tree.add_command(_sorry_group(dispatcher))
    tree.add_command(_plain_command(dispatcher, "draw", "Draw a card, or look at your hand", playing.draw_or_hand))
    plays: list[tuple[str, str, str, Sequence[Kind]]] = [
        ("move", "Move one pawn forward or backward", "Pick a play, or type b or b back", [Kind.MOVE]),
        ("split", "Split a 7 between two pawns", "Pick a play, or type a3 b4", [Kind.SPLIT]),
        ("swap", "Swap with an 11, or play a Sorry!", "Pick a play, or type a blue b", [Kind.SWAP, Kind.SORRY]),
        (
            "pass",
            "Decline a swap, or discard when you cannot play",
            "When playing for points, the card to discard",
            [Kind.PASS, Kind.LOST, Kind.DISCARD],
        ),
    ]
    for command in plays:
        tree.add_command(_play_command(dispatcher, *command))
    return tree
