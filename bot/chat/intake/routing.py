"""Which handler serves each control."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any

from bot.chat import controls as c
from bot.chat.context import Context
from bot.chat.handlers import (
    afterwards,
    ending,
    leaderboard,
    looking,
    opening,
    options,
    personal_data,
    playing,
    puzzle,
    review,
    settings,
    tournament,
)
from bot.chat.intake.dispatcher import Handler
from bot.table import challenges, clock, endings, lobby, seating, votes
from bot.table.refusals import Refusal, Why
from bot.table.state import Action


def doing(action: Action) -> Handler:
    return lambda context: context.act(action)


def _on(
    control: c.Control[*c.Arguments], handler: Callable[[Context, *c.Arguments], Awaitable[None]]
) -> tuple[Any, Any]:
    """A handler that does not take the control's arguments fails the type check."""
    return control, handler


ROUTES = (
    _on(c.JOIN, opening.join),
    _on(c.LEAVE, doing(seating.leave)),
    _on(c.ADD, doing(lobby.add_computer)),
    _on(c.REMOVE, partial(options.from_panel, action=lobby.remove_computer)),
    _on(c.START, doing(lobby.start)),
    _on(c.COLOUR, options.pick_colour),
    _on(c.BACK, doing(seating.come_back)),
    _on(c.PAUSE, doing(clock.pause)),
    _on(c.RESUME, doing(seating.resume)),
    _on(c.END, ending.end),
    _on(c.RESIGN, ending.resign),
    _on(c.CLAIM, doing(endings.claim)),
    _on(c.UNSEAT, options.unseat),
    _on(c.AGREE, doing(votes.vote_to_end)),
    _on(c.CANCEL, ending.cancel),
    _on(c.REPLACE, opening.replace_stalled),
    _on(c.THREAD, opening.in_a_thread),
    _on(c.SOLO, opening.alone),
    _on(c.NEW, lambda context: opening.new(context, lobby.NewGameOptions())),
    _on(c.ACCEPT, doing(challenges.accept)),
    _on(c.DECLINE, doing(challenges.decline)),
    _on(c.CHALLENGES, personal_data.set_challenges),
    _on(c.CONTINUE, looking.board),
    _on(c.HELP, looking.show_help),
    _on(c.PRIVACY, personal_data.show_privacy),
    _on(c.ASK_TO_FORGET, personal_data.ask_to_forget),
    _on(c.REMATCH, opening.rematch),
    _on(c.DRAW, playing.draw),
    _on(c.PLAY, playing.play),
    _on(c.PICK, playing.play_picked),
    _on(c.PEEK, playing.preview),
    _on(c.MENU, playing.open_menu),
    _on(c.AUTO_DRAW, playing.set_auto_draw),
    _on(c.HAND, playing.hand),
    _on(c.HINT, playing.hint),
    _on(c.LOG, looking.log),
    _on(c.LEADERS, leaderboard.show),
    _on(c.POST_LEADERS, leaderboard.post),
    _on(c.PICK_UNRATED, leaderboard.ask_to_unrate),
    _on(c.UNRATE, leaderboard.unrate),
    _on(c.RESET_RATINGS, leaderboard.reset),
    _on(c.CHANCES, looking.chances),
    _on(c.DETAILS, afterwards.details),
    _on(c.RULES, looking.rules),
    _on(c.TEXT, looking.board_as_text),
    _on(c.REPLAY, afterwards.replay),
    _on(c.FORGET, personal_data.forget),
    _on(c.OPTIONS, options.show_options),
    _on(c.WAYS, options.set_ways),
    _on(c.PACE, options.set_pace),
    _on(c.AGREE_PACE, options.agree_to_pace),
    _on(c.LANGUAGE, options.set_language),
    _on(c.LEVEL, options.set_level),
    _on(c.FIRST, options.set_first),
    _on(c.HINTS, options.set_hints),
    _on(c.RATED, options.set_rated),
    _on(c.SERVER_MENU, settings.choose),
    _on(c.SERVER_SWITCH, settings.switch),
    _on(c.SIGN_UP, tournament.join),
    _on(c.WITHDRAW, tournament.leave),
    _on(c.BEGIN, tournament.begin),
    _on(c.STANDINGS, tournament.standings),
    _on(c.CALL_OFF, tournament.end),
    _on(c.REVIEW, review.show),
    _on(c.RETRY, review.retry),
    _on(c.RETRY_PICK, review.retry_picked),
    _on(c.OWN_REPLAY, afterwards.own_replay),
    _on(c.OWN_RECORD, afterwards.own_record),
    _on(c.PUZZLE, puzzle.show),
    _on(c.SOLVE, puzzle.solve),
    _on(c.SHARE, puzzle.share),
    _on(c.DAILY, settings.set_daily),
)


async def out_of_date(context: Context) -> None:
    raise Refusal(Why.OLD_BUTTON)


def read_id(custom_id: str) -> tuple[Handler, c.Cost, int | None]:
    """A control's handler, its cost, and the game that it was made for."""
    prefix, verb, game, *texts = [*custom_id.split(":"), "", ""]
    for control, handler in ROUTES:
        if (prefix, verb) == (c.PREFIX, control.verb):
            with suppress(ValueError):
                arguments = control.read(texts[:-2])
                return (lambda context: handler(context, *arguments)), control.cost, int(game) or None  # noqa: B023
    return out_of_date, c.Cost.FREE, None
