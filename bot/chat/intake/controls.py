"""Route a button or a menu to its handler, by its id: `sorry:VERB:GAME:ARGUMENT…`.

Messages outlive releases, so a verb and the meaning of its arguments never change.
"""

from collections.abc import Awaitable, Callable

import discord

from bot.chat.handlers import afterwards, looking, opening, personal_data, playing, seats, settings
from bot.chat.handlers.call import Call
from bot.chat.intake.cooldown import Cost
from bot.chat.intake.desk import Desk, Handler
from bot.chat.screens.message import PREFIX
from bot.table import lobby, seating
from bot.table.refusals import Refusal, Why
from bot.table.state import Action


def doing(action: Action) -> Handler:
    return lambda call: call.act(action)


VERBS: dict[str, Callable[..., Awaitable[None]]] = {
    "join": doing(seating.join),
    "leave": doing(seating.leave),
    "add": doing(lobby.add_computer),
    "remove": doing(lobby.remove_computer),
    "start": doing(lobby.start),
    "colour": seats.pick_colour,
    "back": seats.come_back,
    "pause": doing(seating.pause),
    "resume": doing(seating.resume),
    "end": doing(seating.end),
    "agree": doing(seating.vote_to_end),
    "cancel": seats.cancel,
    "replace": opening.replace_stalled,
    "rematch": opening.rematch,
    "draw": playing.draw,
    "play": playing.play_button_pressed,
    "pick": playing.play_picked,
    "menu": playing.open_menu,
    "peek": playing.preview,
    "hand": playing.hand,
    "hint": playing.hint,
    "log": looking.log,
    "chances": looking.chances,
    "rules": looking.rules,
    "text": looking.board_as_text,
    "options": settings.show_options,
    "ways": settings.set_ways,
    "pace": settings.set_pace,
    "language": settings.set_language,
    "level": settings.set_level,
    "first": settings.set_first,
    "hints": settings.set_hints,
    "rated": settings.set_rated,
    "server": settings.set_server,
    "replay": afterwards.replay,
    "leaders": afterwards.leaderboard,
    "forget": personal_data.forget,
}
COSTS = dict.fromkeys(("peek", "hint", "log", "chances", "leaders"), Cost.LOOK)
COSTS |= {"rematch": Cost.POST, "replace": Cost.POST, "forget": Cost.EXPORT, "replay": Cost.REPLAY}


async def route(desk: Desk, interaction: discord.Interaction) -> None:
    parts = (interaction.custom_id or "").split(":")
    known = len(parts) > 2 and parts[0] == PREFIX and parts[1] in VERBS and parts[2].isdecimal()

    async def handler(call: Call) -> None:
        if not known:
            raise Refusal(Why.OLD_BUTTON)
        call.game = int(parts[2]) or None
        await VERBS[parts[1]](call, *parts[3:])

    await desk.serve(interaction, handler, COSTS.get(parts[1], Cost.FREE) if known else Cost.FREE)
