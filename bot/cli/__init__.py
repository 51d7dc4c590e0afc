"""The `sorrybot` command. Each subcommand is a thin module, imported only when it is used."""

import io
import os
import sys
from importlib import import_module
from typing import Any

import click

# The expert's neural network is far too small to gain from threads, and each idle one costs memory and time.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

COMMANDS = (
    "demo",
    "run",
    "doctor",
    "backup",
    "copy",
    "export",
    "verify",
    "replay",
    "moves",
    "board",
    "simulate",
    "train",
    "languages",
)


class _Commands(click.Group):
    """A group that imports each subcommand's module only when it is needed."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"bot.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        """Run a subcommand. An error that its user can put right is shown as one line, with no traceback."""
        from bot.errors import Problem
        from bot.store.database import StoreError
        from engine.errors import InvalidInput

        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # a Windows console may have no way to show an emoji
        try:
            return super().invoke(ctx)
        except (Problem, StoreError, InvalidInput) as error:
            raise click.ClickException(str(error)) from None
        except BrokenPipeError:
            raise
        except OSError as error:
            raise click.ClickException(f"{error.filename or 'input or output'}: {error.strerror}") from None


@click.group(cls=_Commands)
@click.version_option(package_name="sorrybot")
def main() -> None:
    """The board game Sorry!, played in a Discord channel."""
