"""A table: one game with its seats, options and clock, as a frozen value."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, IntFlag, StrEnum, auto
from typing import Annotated, NamedTuple, TypeAlias

from bot.table.marks import Person, StoredAs, people_in
from bot.table.venue import Venue
from engine.board import Colour
from engine.computer.players import Level
from engine.game import Game, must_draw
from engine.moves import Move
from engine.rules import MODERN, Rules

FORGOTTEN = 0  # stands in for the id of someone who asked to be forgotten
MISSES_ALLOWED = 2
MAX_SEATS = 4


class Status(StrEnum):
    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Pace(StrEnum):
    FAST = "fast"
    LIVE = "live"
    SLOW = "slow"
    NONE = "none"


class Ending(StrEnum):
    """Why a game ended with nobody Home."""

    ENDED = "ended"
    AGREED = "agreed"
    RESIGNED = "resigned"
    CLAIMED = "claimed"
    REPLACED = "replaced"
    EXPIRED = "expired"
    CHANNEL_GONE = "channel_gone"
    DECLINED = "declined"  # a challenge
    TIME_UP = "time_up"  # for a tournament's round


class NoticeKind(StrEnum):
    """What someone did that the board tells of."""

    RESUMED = "resumed"
    PACE = "pace"
    LANGUAGE = "language"
    HINTS = "hints"
    LEFT = "left"
    RESIGNED = "resigned"
    FREED = "freed"  # the seat of a player who was away


class PingReason(StrEnum):
    """Why people are called to a table."""

    CHALLENGED = "challenged"
    ACCEPTED = "accepted"
    JOINED = "joined"
    SEATED = "seated"  # by a tournament
    BOT_BACK = "bot_back"  # after a long gap


class By(StrEnum):
    """Who chose a move."""

    PLAYER = "player"
    FORCED = "forced"
    COMPUTER = "computer"
    CLOCK = "clock"


class Need(Enum):
    """What has to happen next."""

    START = auto()
    RESUME = auto()
    COMPUTER = auto()  # plays the whole turn
    FORCED = auto()  # a card that was drawn for a person, and leaves no choice, is about to play itself
    DRAW = auto()
    PLAY = auto()  # the card that is face up
    HAND = auto()  # any card of it
    NOTHING = auto()


class Tip(IntFlag):
    """What a person is told about once. The values are stored."""

    FOUR = 1
    SEVEN = 2
    ELEVEN = 4
    SORRY = 8
    SLIDE = 16


class Turn(NamedTuple):
    move: Move
    by: By
    hinted: bool = False


@dataclass(frozen=True, slots=True)
class Preferences:
    """What goes with a person from game to game."""

    auto_draw: bool = False
    tips: int = 0  # those that they have had


@dataclass(frozen=True, slots=True)
class Seat:
    user: Person | None = None  # who sits here now; None is a computer
    colour: Colour | None = None  # in a lobby, None until picked
    level: Level = Level.NORMAL
    vacated: bool = False  # its person left, and a spectator may take it
    missed: int = 0
    seen: int = 0  # how many turns had been played when its person last chose one
    preferences: Annotated[Preferences, StoredAs("habits")] = Preferences()

    @property
    def away(self) -> bool:
        return self.user is not None and self.missed >= MISSES_ALLOWED

    @property
    def present(self) -> bool:
        """Whether a person is playing this seat, rather than the computer."""
        return self.user is not None and not self.away


@dataclass(frozen=True, slots=True)
class Player:
    """Someone who has had a seat since the game began. That is the only seat they can ever have in it."""

    person: Person
    colour: Colour
    ratable: bool = True  # not if they come to a seat that the computer has held, since they could pick a winning one
    entered: bool = False  # by a draw or a play of their own
    out: int = 0  # 1 for the first to drop out, and so on; 0 while they are playing
    resigned: bool = False  # out for good
    pauses: int = 0
    rating: tuple[int, int] | None = None  # before and after a rated game
    since: int | None = None  # for a substitute, the turn at which they sat down. Schema 1 did not keep it

    @property
    def dropped(self) -> bool:
        return self.entered and self.out > 0

    @property
    def no_show(self) -> bool:
        return not self.entered and self.out > 0


@dataclass(frozen=True, slots=True)
class Options:
    rules: Rules = MODERN
    pace: Pace = Pace.LIVE
    language: str = "en"
    hints: bool = True
    rated: bool = True  # if enough people play
    keep_boards: bool = False
    level: Level = Level.NORMAL  # of the computers that are added
    first: Person | None = None  # who the host named to go first


@dataclass(frozen=True, slots=True)
class Clock:
    since: float  # when the table began to wait for what it is waiting for
    pace: Pace = Pace.NONE  # of this turn, which a change of pace never makes longer
    used: float = 0  # of this turn's time, before `since`
    downtime: float = 0  # of the bot, after `since`
    nudged: bool = False
    paused: bool = False
    paused_by: Person | None = None
    held_until: float = 0  # after a long gap, no turn's time runs before this, so that the players can come back


@dataclass(frozen=True, slots=True)
class Series:
    number: int = 1
    wins: tuple[int, ...] = (0, 0, 0, 0)  # by colour
    points: tuple[int, ...] = (0, 0, 0, 0)


@dataclass(frozen=True, slots=True)
class Votes:
    to_end: tuple[Person, ...] = ()  # the people in favour
    for_pace: tuple[Person, ...] = ()
    pace: Pace = Pace.LIVE
    asked: int = 0  # the turn at which that pace was proposed


@dataclass(frozen=True, slots=True)
class Notice:
    kind: Annotated[NoticeKind, StoredAs("deed")]
    person: Person
    turn: int


@dataclass(frozen=True, slots=True)
class Summons:
    reason: Annotated[PingReason, StoredAs("cue")]
    people: tuple[Person, ...]


@dataclass(frozen=True, slots=True)
class TournamentSlot:
    """A game's part in a tournament."""

    tournament: int
    heat: int
    round: int
    final: bool
    channel: int


@dataclass(frozen=True, slots=True)
class History:
    turns: int = 0
    recent: tuple[Turn, ...] = ()
    hinted: bool = False  # in the turn that is being played
    forced: bool = False  # it has been drawn for its player, and has one outcome
    tips: tuple[tuple[int, Colour, int], ...] = ()  # on show: which, for whom, and from what turn
    bumps: tuple[tuple[Person, Person, int], ...] = ()  # bumper, victim and times, between people


@dataclass(frozen=True, slots=True)
class Table:
    id: int
    venue: Venue
    host: Person | None
    seats: tuple[Seat, ...]
    options: Options
    clock: Clock
    status: Status = Status.LOBBY
    step: int = 0  # counts draws and plays; buttons name the step that they were made for
    game: Game | None = None
    first: Colour | None = None
    players: tuple[Player, ...] = ()
    series: Series = Series()
    votes: Votes = Votes()
    history: History = History()
    ending: Ending | None = None
    conceded_to: Colour | None = None  # the winner, if nobody got Home
    notice: Notice | None = None
    names: tuple[tuple[Person, str], ...] = ()  # of its people, as they were last seen here
    invited: Person | None = None  # in a challenge, whom the seat is held for
    summons: Summons | None = None
    listed_in: int | None = None  # the channel that has a line about this thread's game
    tournament_slot: Annotated[TournamentSlot | None, StoredAs("fixture")] = None

    @property
    def rules(self) -> Rules:
        return self.options.rules

    @property
    def open(self) -> bool:
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def started(self) -> Game:
        """The game, where it is known to have begun."""
        if self.game is None:
            raise ValueError(f"game {self.id} has not begun")
        return self.game

    @property
    def mover(self) -> Seat:
        return self.seat(self.started.turn)

    @property
    def need(self) -> Need:
        if self.status is not Status.PLAYING:
            return Need.START if self.open else Need.NOTHING
        if self.clock.paused or not self.attended:
            return Need.RESUME
        if not self.mover.present:
            return Need.COMPUTER
        if self.history.forced:
            return Need.FORCED
        return Need.DRAW if must_draw(self.started) else Need.HAND if self.rules.points else Need.PLAY

    @property
    def awaited(self) -> int | None:
        """The person whose move it is."""
        return self.mover.user if self.need in (Need.DRAW, Need.PLAY, Need.HAND) else None

    @property
    def users(self) -> list[int]:
        """The people who have a seat, away or not."""
        return [seat.user for seat in self.seats if seat.user]

    @property
    def shared(self) -> bool:
        """Whether a slow player keeps anyone waiting, here or at a tournament's other tables."""
        return len(self.users) > 1 or self.tournament_slot is not None

    @property
    def attended(self) -> bool:
        """Whether a person is playing any seat."""
        return any(seat.present for seat in self.seats)

    @property
    def people(self) -> set[int]:
        """Everyone who has a part in the game, and whose name it may therefore keep."""
        return people_in(self, except_field="names")

    def side(self, colour: Colour) -> Colour:
        """One name for both partners."""
        return min(self.rules.side(colour))

    def _rates(self, players: Iterable[Player]) -> bool:
        return self.options.rated and bool(self.venue.server) and len({self.side(p.colour) for p in players}) > 1

    @property
    def rated(self) -> bool:
        return self._rates(player for player in self.players if player.ratable and player.entered)

    @property
    def may_be_rated(self) -> bool:
        """It is, or will be if those who have yet to play do so."""
        return self._rates(player for player in self.players if player.ratable)

    @property
    def hints_allowed(self) -> bool:
        return self.options.hints and not self.may_be_rated

    def player(self, person: int | None) -> Player | None:
        return next((player for player in self.players if player.person == person), None)

    def with_player(self, player: Player) -> "Table":
        return replace(self, players=tuple(player if old.person == player.person else old for old in self.players))

    def telling(self, kind: NoticeKind, person: int) -> "Table":
        return replace(self, notice=Notice(kind, person, self.history.turns) if self.game else None)

    def seat(self, colour: Colour) -> Seat:
        return next(seat for seat in self.seats if seat.colour == colour)

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user == user), None)

    def with_seat(self, seat: Seat) -> "Table":
        """With this in place of the seat of its colour."""
        return replace(self, seats=tuple(seat if old.colour == seat.colour else old for old in self.seats))

    def with_names(self, seen: Mapping[int, str]) -> "Table":
        """It keeps the names of its own people, and no others."""
        known = dict(self.names) | dict(seen)
        names = tuple((person, known[person]) for person in sorted(self.people & known.keys()))
        return self if names == self.names else replace(self, names=names)


@dataclass(frozen=True, slots=True)
class Actor:
    """Who is acting, and when."""

    user: int
    now: float
    manager: bool = False  # may manage the channel


class Played(NamedTuple):
    """A table, and the turns that were played on the way to it."""

    table: Table
    turns: tuple[Turn, ...] = ()

    def then(self, change: "Change") -> "Played":
        after = change(self.table)
        return Played(after, self.turns) if isinstance(after, Table) else Played(after.table, self.turns + after.turns)


# Both are pure, and raise `Refusal` to change nothing. One that plays no turn gives just the table.
Change: TypeAlias = Callable[[Table], Table | Played]
Action: TypeAlias = Callable[[Table, Actor], Table | Played]
