"""Run the `sorrybot` command line as `python -m bot`."""

from bot.cli import main

if __name__ == "__main__":
    main(prog_name="sorrybot")
