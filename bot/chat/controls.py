"""Every button and menu, with its arguments and its cost.

A control carries all its state in its id, `sorry:VERB:GAME:ARGUMENT…`, where GAME is 0 if it needs none.
Messages outlive releases, so a verb and the meaning of its arguments never change.
"""

from enum import IntEnum
from functools import cached_property
from itertools import chain, islice, repeat
from typing import Any, Generic, Literal, NewType, TypeAlias, TypeVarTuple, cast, get_args

from pydantic import TypeAdapter

from bot.table.lobby import NewGameOptions
from bot.table.state import Pace

Arguments = TypeVarTuple("Arguments")
ControlId = NewType("ControlId", str)
PREFIX = "sorry"

Step: TypeAlias = int  # of the table, so that an old button plays nothing
Stakes: TypeAlias = str | None  # what a confirmation asked about; without them, the button asks first
Opponent: TypeAlias = int | None  # in a challenge
ServerMenu: TypeAlias = Literal["edition", "pace", "language", "channels"]
ServerSwitch: TypeAlias = Literal["hints", "rated", "keep_boards", "threads"]


class Cost(IntEnum):
    """What a command or a control takes from a person's budget."""

    FREE = 0
    LOOK = 1  # a private look: the log, chances, a hint, a preview, stats
    POST = 2  # a new public board or lobby
    EXPORT = 10
    REPLAY = 25


def _text(value: object) -> str:
    if isinstance(value, tuple):
        return ":".join(map(_text, value))
    return "" if value is None else str(int(value) if isinstance(value, bool) else value)


class Control(Generic[*Arguments]):
    __orig_class__: Any

    def __init__(self, verb: str, cost: Cost = Cost.FREE) -> None:
        self.verb, self.cost = verb, cost

    def id(self, game: int, *arguments: *Arguments) -> ControlId:
        return ControlId(_text((PREFIX, self.verb, game, *arguments)))

    @cached_property
    def _types(self) -> list[tuple[TypeAdapter[Any], int]]:
        """Each argument's reader, and for a named tuple, its number of fields."""
        return [(TypeAdapter(kind), len(getattr(kind, "_fields", ()))) for kind in get_args(self.__orig_class__)]

    def read(self, texts: list[str]) -> tuple[*Arguments]:
        """Raises `ValueError` if they do not fit. Any further text only tells two buttons apart."""
        given = chain((text or None for text in texts), repeat(None))
        read = tuple(kind.validate_python(list(islice(given, n)) if n else next(given)) for kind, n in self._types)
        return cast("tuple[*Arguments]", read)


JOIN = Control[()]("join")
LEAVE = Control[()]("leave")
ADD = Control[()]("add")
REMOVE = Control[()]("remove")
START = Control[()]("start")
COLOUR = Control[()]("colour")
BACK = Control[()]("back")
PAUSE = Control[()]("pause")
RESUME = Control[()]("resume")
END = Control[Stakes]("end")
RESIGN = Control[Stakes]("resign")
CLAIM = Control[()]("claim")
UNSEAT = Control[()]("unseat")
AGREE = Control[()]("agree")
CANCEL = Control[()]("cancel")
REPLACE = Control[NewGameOptions, Stakes, Opponent]("replace", Cost.POST)
THREAD = Control[NewGameOptions, Opponent]("thread", Cost.POST)
SOLO = Control[NewGameOptions]("solo", Cost.POST)
NEW = Control[()]("new", Cost.POST)
ACCEPT = Control[()]("accept")
DECLINE = Control[()]("decline")
CHALLENGES = Control[bool]("challenges")
CONTINUE = Control[()]("continue")
REMATCH = Control[()]("rematch", Cost.POST)

DRAW = Control[Step]("draw")
PLAY = Control[Step, str]("play")  # the move's code
PICK = Control[Step, int]("pick")  # where in a long list this menu begins
PEEK = Control[Step, int]("peek", Cost.LOOK)
MENU = Control[Step, int | Literal["all"], bool]("menu")  # the pawn, and whether to preview
AUTO_DRAW = Control[bool]("auto")
HAND = Control[()]("hand")
HINT = Control[()]("hint", Cost.LOOK)

LOG = Control[int | Literal["last"]]("log", Cost.LOOK)  # the page
LEADERS = Control[int]("leaders", Cost.LOOK)
POST_LEADERS = Control[()]("podium", Cost.POST)
PICK_UNRATED = Control[()]("unrank")
UNRATE = Control[int]("unrate")  # the person
RESET_RATINGS = Control[int | None]("afresh")  # how many ratings it asked about
CHANCES = Control[()]("chances", Cost.LOOK)
DETAILS = Control[()]("details", Cost.LOOK)
RULES = Control[()]("rules")
TEXT = Control[()]("text")
REPLAY = Control[()]("replay", Cost.REPLAY)
HELP = Control[()]("help")
PRIVACY = Control[()]("privacy")
ASK_TO_FORGET = Control[()]("unknow")
FORGET = Control[()]("forget", Cost.EXPORT)

OPTIONS = Control[()]("options")
WAYS = Control[()]("ways")
PACE = Control[()]("pace")
AGREE_PACE = Control[Pace]("tempo")
LANGUAGE = Control[()]("language")
LEVEL = Control[()]("level")
FIRST = Control[()]("first")
HINTS = Control[bool]("hints")
RATED = Control[bool]("rated")
SERVER_MENU = Control[ServerMenu]("server")
SERVER_SWITCH = Control[ServerSwitch, bool]("server")

# In these, GAME is the tournament.
SIGN_UP = Control[()]("enter")
WITHDRAW = Control[()]("withdraw")
BEGIN = Control[int]("round")  # its number
STANDINGS = Control[int]("standings", Cost.LOOK)  # the page
CALL_OFF = Control[int | None]("calloff")  # the round in which it asked; without one, the button asks first

# In these, GAME is one that the person has played, wherever it was.
REVIEW = Control[int | None]("review", Cost.LOOK)  # the turn of the mistake just seen; without one, from the start
RETRY = Control[int, str | None]("retry")  # the turn, and the move's code; without one, it gives up
RETRY_PICK = Control[int, int]("repick")  # the turn, and where in a long list this menu begins
OWN_REPLAY = Control[()]("rerun", Cost.REPLAY)
OWN_RECORD = Control[()]("record", Cost.EXPORT)

PUZZLE = Control[()]("puzzle", Cost.LOOK)
SOLVE = Control[int, int, str]("solve")  # the day, the puzzle's number, and the move's code
SHARE = Control[int]("share", Cost.POST)  # the day
DAILY = Control[()]("daily")
