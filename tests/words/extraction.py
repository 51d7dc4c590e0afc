"""Every text that a catalogue must translate: those in the source, and those of the slash commands."""

import ast
from pathlib import Path

from discord import AppCommandType, app_commands

import bot
from bot.app import build_bot
from bot.config import Config


def source_texts():
    """Each as (context, id), where a plural's id is a pair."""
    for path in sorted(Path(bot.__file__).parent.rglob("*.py")):
        calls = [node for node in ast.walk(ast.parse(path.read_text("utf-8"))) if isinstance(node, ast.Call)]
        for call in sorted(calls, key=lambda node: (node.lineno, node.col_offset)):
            match ast.unparse(call.func):
                case "_":
                    yield None, ast.literal_eval(call.args[0])
                case "_.plural":
                    yield None, (ast.literal_eval(call.args[0]), ast.literal_eval(call.args[1]))


def command_texts():
    tree = build_bot(None, lambda: 0, Config()).tree
    yield from ((None, command.name) for command in tree.get_commands(type=AppCommandType.user))
    for command in tree.walk_commands():
        yield "command", command.name
        yield None, command.description
        for parameter in () if isinstance(command, app_commands.Group) else command.parameters:
            yield "command", parameter.name
            yield None, parameter.description
            yield from ((None, choice.name) for choice in parameter.choices)


def all_texts():
    return list(dict.fromkeys([*source_texts(), *command_texts()]))
