"""Run an unmodified discord.py bot against a loopback server.

FAKE_DISCORD_PORT=1234 python launch.py bot.py [args]
FAKE_DISCORD_PORT=1234 python launch.py -m package [args]
"""

import os
import runpy
import sys
from pathlib import Path

import discord
import yarl

base = f"127.0.0.1:{int(os.environ['FAKE_DISCORD_PORT'])}"
discord.http.Route.BASE = f"http://{base}/api/v10"  # REST, webhooks and interactions
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{base}/gateway")
discord.Asset.BASE = f"http://{base}/cdn"  # only matters if the bot reads avatars


def loopback_only(event, args):
    """Safety net: refuse name look-ups and connections to anything but 127.0.0.1."""
    if event == "socket.getaddrinfo":
        host = args[0]
    elif event == "socket.connect" and isinstance(args[1], tuple):
        host = args[1][0]
    else:
        return
    if host != "127.0.0.1":
        raise PermissionError(f"loopback only, refused {host!r}")


sys.addaudithook(loopback_only)
if sys.argv[1] == "-m":
    sys.argv = sys.argv[2:]
    sys.path[0] = str(Path.cwd())
    runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
else:
    sys.argv = sys.argv[1:]
    sys.path[0] = str(Path(sys.argv[0]).resolve().parent)
    runpy.run_path(sys.argv[0], run_name="__main__")
