"""Why an action is refused, and the checks that many actions share."""

from collections.abc import Callable
from enum import StrEnum, auto

from bot.table.state import Actor, Player, Seat, Status, Table


class Why(StrEnum):
    """The reason for a refusal. A tournament stores those about threads, by their lower-case names."""

    NO_GAME = auto()
    NO_FINISHED_GAME = auto()
    DAMAGED = auto()
    GAME_OPEN = auto()
    OVER = auto()
    NOT_STARTED = auto()
    STARTED = auto()
    NOT_SEATED = auto()
    ALREADY_SEATED = auto()
    FULL = auto()
    NO_FREE_SEAT = auto()
    SEAT_TAKEN = auto()
    SEAT_PASSED_ON = auto()
    REMOVED = auto()
    RESIGNED = auto()
    NOT_AWAY = auto()
    COLOUR_TAKEN = auto()
    NO_COMPUTER = auto()
    TEAMS_NEED_FOUR = auto()
    NOT_HOST = auto()
    NOT_YOUR_TURN = auto()
    OWN_TURN = auto()
    TOO_SOON = auto()
    ALREADY_PINGED = auto()
    AWAY = auto()
    OLD_BUTTON = auto()
    DRAW_FIRST = auto()
    ALREADY_DRAWN = auto()
    PAUSED = auto()
    NOT_PAUSED = auto()
    HINTS_OFF = auto()
    RATED_HINTS = auto()
    NO_PAUSES = auto()
    OUT_OF_TIME = auto()
    NEEDS_CONSENT = auto()
    NO_CLAIM = auto()
    ALREADY_VOTED = auto()
    REMATCH_PLAYED = auto()
    NOT_A_SERVER = auto()
    NOT_ADMIN = auto()
    RESERVED = auto()
    NOT_INVITED = auto()
    OWN_CHALLENGE = auto()
    OTHER_BOT = auto()
    CANNOT_SEE = auto()
    NOBODY_HERE = auto()
    NO_CHALLENGES = auto()
    CHALLENGED_LATELY = auto()
    MANY_CHALLENGES = auto()
    NO_THREADS = auto()
    THREAD_REFUSED = auto()
    THREADS_FULL = auto()
    THREAD_LATE = auto()
    ONE_CHANNEL = auto()
    TOURNAMENT_GAME = auto()
    NOT_YOUR_GAME = auto()
    BARRED = auto()
    OPPONENT_BARRED = auto()
    NOT_HERE = auto()  # games are allowed only in `Refusal.channels`


class Refusal(Exception):
    """Raised when an action is refused, and so changes nothing. The reason is a `Why`, or one of a feature's own."""

    def __init__(self, why: StrEnum, table: Table | None = None, channels: tuple[int, ...] = ()) -> None:
        super().__init__(why.name)
        self.why = why
        self.table = table
        self.channels = channels


def require(condition: object, why: Why, table: Table) -> None:
    """Raise a `Refusal` for this reason unless the condition holds."""
    if not condition:
        raise Refusal(why, table)


def allowed(action: Callable[[Table, Actor], object], table: Table, actor: Actor) -> bool:
    """Return whether an action would be accepted. Actions are pure, so this simply tries it."""
    try:
        action(table, actor)
    except Refusal:
        return False
    return True


def require_open(table: Table) -> None:
    require(table.open, Why.OVER, table)


def require_lobby(table: Table) -> None:
    """Refuse unless the table is a lobby whose seats and options may be changed."""
    require_open(table)
    require(table.status is Status.LOBBY, Why.STARTED, table)
    require(not table.invited, Why.RESERVED, table)  # a challenge's seats and terms are fixed


def require_playing(table: Table) -> None:
    require_open(table)
    require(table.status is Status.PLAYING, Why.NOT_STARTED, table)


def require_own_game(table: Table) -> None:
    """Refuse for a tournament's game, which its players may not pause, change, cut short or hand on."""
    require(table.tournament_slot is None, Why.TOURNAMENT_GAME, table)


def require_host(table: Table, actor: Actor) -> None:
    """Refuse unless the actor is the host or a manager."""
    require(actor.manager or actor.user == table.host, Why.NOT_HOST, table)


def require_seat(table: Table, actor: Actor) -> Seat:
    """Return the actor's seat, or refuse if they have none."""
    seat = table.seat_of(actor.user)
    if seat is None:
        raise Refusal(Why.NOT_SEATED, table)
    return seat


def require_player(table: Table, actor: Actor) -> Player:
    """Return the actor's record in the game, or refuse if they have had no seat since it began."""
    player = table.player(actor.user)
    if player is None:
        raise Refusal(Why.NOT_SEATED, table)
    return player


def require_present(table: Table, actor: Actor) -> Player:
    """Return the actor's record in a game in progress, or refuse if they have no seat or are away."""
    require_playing(table)
    require(not require_seat(table, actor).away, Why.AWAY, table)
    return require_player(table, actor)


def require_turn(table: Table, actor: Actor, step: int | None = None) -> None:
    """Refuse unless the actor may move now. `step` is the one that a button or an autocomplete entry was made for."""
    player = require_present(table, actor)
    require(not table.clock.paused, Why.PAUSED, table)
    require(player.colour is table.started.turn, Why.NOT_YOUR_TURN, table)
    require(step in (None, table.step), Why.OLD_BUTTON, table)
