"""A table: one game with its seats, options and clock, as a frozen value."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from enum import Enum, IntFlag, StrEnum, auto
from typing import Annotated, NamedTuple, TypeAlias

from bot.table.marks import Person, StoredAs, is_among, people_in
from bot.table.playable import Outages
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
    """The stage that a table has reached."""

    LOBBY = "lobby"
    PLAYING = "playing"
    FINISHED = "finished"
    ABANDONED = "abandoned"


class Pace(StrEnum):
    """How long a player has for a turn. `clock.TURN_TIME` has the times."""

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
    DECLINED = "declined"  # the opponent refused a challenge
    TIME_UP = "time_up"  # a tournament's round ran out of time


class NoticeKind(StrEnum):
    """Something that a person did, which the board announces."""

    RESUMED = "resumed"
    PACE = "pace"
    LANGUAGE = "language"
    HINTS = "hints"
    LEFT = "left"
    RESIGNED = "resigned"
    FREED = "freed"  # they freed the seat of a player who was away
    PLAYED_FOR = "played_for"  # they had the computer play someone else's turn


class PingReason(StrEnum):
    """Why people are called to a table."""

    CHALLENGED = "challenged"
    ACCEPTED = "accepted"
    JOINED = "joined"
    SEATED = "seated"  # by a tournament
    BOT_BACK = "bot_back"  # after a long time in which nobody could play
    WOKEN = "woken"  # a short clock has started after the game stood still
    ENDED = "ended"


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
    COMPUTER = auto()  # the computer is to play a whole card
    FORCED = auto()  # a card that was drawn for a person, and leaves no choice, is about to play itself
    DRAW = auto()
    PLAY = auto()  # a person is to play the card that is face up
    HAND = auto()  # a person is to play any card of their hand
    NOTHING = auto()


class Tip(IntFlag):
    """A rule that is explained to each person once. The values are stored."""

    FOUR = 1
    SEVEN = 2
    ELEVEN = 4
    SORRY = 8
    SLIDE = 16


class Turn(NamedTuple):
    """One played move, with who chose it and whether they had a hint."""

    move: Move
    by: By
    hinted: bool = False
    player: int | None = None  # whose turn it was, as an index into the table's players. Schema 2 did not keep it


@dataclass(frozen=True, slots=True)
class Preferences:
    """A person's settings that follow them from game to game."""

    auto_draw: bool = False
    tips: int = 0  # a bit for each `Tip` that they have been shown


@dataclass(frozen=True, slots=True)
class Seat:
    """One place at a table, held by a person or by a computer."""

    user: Person | None = None  # who sits here now; None is a computer
    colour: Colour | None = None  # in a lobby, None until picked
    level: Level = Level.NORMAL
    vacated: bool = False  # its person left, and a spectator may take it
    missed: int = 0  # turns in a row that ran out of time
    seen: int = 0  # how many turns had been played when its person last chose one
    preferences: Annotated[Preferences, StoredAs("habits")] = Preferences()

    @property
    def away(self) -> bool:
        """Whether its person has missed so many turns that the computer plays for them."""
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
    entered: bool = False  # they have drawn or played at least once themselves
    out: int = 0  # 1 for the first to drop out, and so on; 0 while they are playing
    timed_out: bool = False  # they went out by missing turns, whatever has become of their seat since
    resigned: bool = False  # out for good
    pauses: int = 0
    reserve_used: int = 0  # seconds by which their turns in a slow game have run over their day
    rating: tuple[int, int] | None = None  # before and after a rated game
    since: int | None = None  # for a substitute, the turn at which they sat down. Schema 1 did not keep it

    @property
    def dropped(self) -> bool:
        """Whether they played, and are now out."""
        return self.entered and self.out > 0

    @property
    def no_show(self) -> bool:
        """Whether they went out without ever playing."""
        return not self.entered and self.out > 0


@dataclass(frozen=True, slots=True)
class Options:
    """The settings of one game."""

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
    """How long a table has been waiting, and whether it is paused."""

    since: float  # when the table began to wait for what it is waiting for
    pace: Pace = Pace.NONE  # of this turn, which a change of pace never makes longer
    used: float = 0  # seconds of this turn's time that were spent before `since`
    downtime: float = 0  # seconds after `since` that do not count, because nobody could play
    watched: bool = False  # the player's own action brought this turn, so they know of it
    nudged: bool = False  # the player's reminder has come due in this turn
    on_reserve: bool = False  # this slow turn has had its day
    warned: bool = False  # the warning that the player's reserve is running out has come due
    paused: bool = False
    paused_by: Person | None = None
    held_until: float = 0  # after a long gap, no turn's time runs before this, so that the players can come back
    stirred_at: float | None = None  # a person's latest draw or play, or the latest call back, if there was one
    called: tuple[Person, ...] = ()  # who have been called back, and have not drawn or played since
    wait_passed: tuple[Person, ...] = ()  # who let such a wait pass, and have done nothing since
    grace: float = 0  # seconds that their turns may still take between them, as of `since`, before any turn's time runs
    shut_out: Outages = Outages()  # noqa: RUF009  # when the bot was not allowed to post, so that no clock ran


@dataclass(frozen=True, slots=True)
class Series:
    """The running score of a game and its rematches."""

    number: int = 1
    wins: tuple[int, ...] = (0, 0, 0, 0)  # by colour
    points: tuple[int, ...] = (0, 0, 0, 0)


@dataclass(frozen=True, slots=True)
class Votes:
    """The open votes on ending the game and on changing its pace."""

    to_end: tuple[Person, ...] = ()  # the people in favour
    for_pace: tuple[Person, ...] = ()
    pace: Pace = Pace.LIVE
    asked: int = 0  # the turn at which that pace was proposed


@dataclass(frozen=True, slots=True)
class Notice:
    """The latest announcement on the board: who did what, and at which turn."""

    kind: Annotated[NoticeKind, StoredAs("deed")]
    person: Person
    turn: int


@dataclass(frozen=True, slots=True)
class Summons:
    """A ping that calls people to a table, other than for their turn."""

    reason: Annotated[PingReason, StoredAs("cue")]
    people: tuple[Person, ...]
    sitting_out: tuple[Person, ...] = ()  # after a tournament's game, those who have no seat in its next round
    at: float = 0  # when it was made, if it is a call back. Only those can come twice

    @property
    def key(self) -> str:
        """What tells it from the table's other summonses."""
        return f"{self.reason} {self.at:.0f}" if self.at else self.reason.value

    @property
    def pinged(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*self.people, *self.sitting_out)))


@dataclass(frozen=True, slots=True)
class TournamentSlot:
    """A game's part in a tournament."""

    tournament: int
    heat: int
    round: int
    final: bool
    channel: int
    ends: float | None = None  # in a league, a copy of the round's deadline, so that a turn promises no time past it
    champion: Colour | None = None  # the colour that won the tournament, once this game has decided it


@dataclass(frozen=True, slots=True)
class History:
    """What a table remembers of its turns. The full log is stored separately."""

    turns: int = 0
    recent: tuple[Turn, ...] = ()
    hinted: bool = False  # the player has had a hint in this turn
    forced: bool = False  # this turn's card was drawn for its player, and has only one outcome
    tips: tuple[tuple[int, Colour, int], ...] = ()  # those on the board: the `Tip`, for whom, and from what turn
    bumps: tuple[tuple[Person, Person, int], ...] = ()  # bumper, victim and times, between people


def _held_seats_of_schema_2(stored: object) -> object:
    """Read the id of the one invited person, or the null, that schema 2 kept."""
    return [{"user": stored}] if isinstance(stored, int) else stored or []


@dataclass(frozen=True, slots=True)
class Table:
    """One game from its lobby to its end. A change makes a new `Table`."""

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
    deserted: bool = False  # it ended with nobody playing, after the last of its people went away
    outgrown: bool = False  # when it ended, its one person's record against these computers had earned the next level
    notice: Notice | None = None
    names: tuple[tuple[Person, str], ...] = ()  # of its people, as they were last seen here
    # In a challenge or a rematch, the seats of the people who have yet to accept.
    held_seats: Annotated[tuple[Seat, ...], StoredAs("invited", from_older_form=_held_seats_of_schema_2)] = ()
    removed: tuple[Person, ...] = ()  # who cannot come back: taken out of the lobby, or forgotten during the game
    summons: Summons | None = None
    listed_in: int | None = None  # the channel that has a line about this thread's game
    tournament_slot: Annotated[TournamentSlot | None, StoredAs("fixture")] = None

    @property
    def rules(self) -> Rules:
        return self.options.rules

    @property
    def open(self) -> bool:
        """Whether it is a lobby or a game in progress."""
        return self.status in (Status.LOBBY, Status.PLAYING)

    @property
    def started(self) -> Game:
        """The game, for callers that know that it has begun. In a lobby this raises `ValueError`."""
        if self.game is None:
            raise ValueError(f"game {self.id} has not begun")
        return self.game

    @property
    def mover(self) -> Seat:
        """The seat whose turn it is."""
        return self.seat(self.started.turn)

    @property
    def need(self) -> Need:
        """What has to happen next for the game to go on."""
        if self.status is not Status.PLAYING:
            return Need.START if self.open else Need.NOTHING
        if self.clock.paused or not self.attended:
            return Need.RESUME
        if not self.mover.present:
            return Need.COMPUTER
        if self.history.forced:
            return Need.FORCED
        if must_draw(self.started):
            return Need.DRAW
        return Need.HAND if self.rules.points else Need.PLAY

    @property
    def awaited(self) -> int | None:
        """The person whose move it is."""
        return self.mover.user if self.need in (Need.DRAW, Need.PLAY, Need.HAND) else None

    @property
    def users(self) -> list[int]:
        """The people who have a seat, away or not."""
        return [seat.user for seat in self.seats if seat.user]

    @property
    def present(self) -> list[int]:
        """The people who have a seat, and are not away."""
        return [seat.user for seat in self.seats if seat.user and seat.present]

    @property
    def invited(self) -> list[int]:
        """The people who have yet to accept a challenge or a rematch."""
        return [seat.user for seat in self.held_seats if seat.user is not None]

    @property
    def is_rematch(self) -> bool:
        return self.series.number > 1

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
        """Return the colour that stands for a colour's side, which is the same for both partners."""
        return min(self.rules.side(colour))

    def _is_rated_between(self, players: Iterable[Player]) -> bool:
        """Return whether a game between these players counts for ratings."""
        if not self.options.rated or not self.venue.server:
            return False
        return len({self.side(player.colour) for player in players}) > 1

    @property
    def rated(self) -> bool:
        """Whether the game counts for ratings, going by those who have played so far."""
        return self._is_rated_between(player for player in self.players if player.ratable and player.entered)

    @property
    def may_be_rated(self) -> bool:
        """Whether the game is rated, or will be if those who have yet to play do so."""
        return self._is_rated_between(player for player in self.players if player.ratable)

    @property
    def hints_allowed(self) -> bool:
        return self.options.hints and not self.may_be_rated

    def player(self, person: int | None) -> Player | None:
        """Return a person's record in this game, or None if they have had no seat since it began."""
        return next((player for player in self.players if player.person == person), None)

    def with_player(self, player: Player) -> "Table":
        """Return the table with this player in place of the same person's old record."""
        return replace(self, players=tuple(player if old.person == player.person else old for old in self.players))

    def telling(self, kind: NoticeKind, person: int) -> "Table":
        """Return the table with a notice of what a person has just done. A lobby has no notices."""
        return replace(self, notice=Notice(kind, person, self.history.turns) if self.game else None)

    def seat(self, colour: Colour) -> Seat:
        return next(seat for seat in self.seats if seat.colour == colour)

    def seat_of(self, user: int) -> Seat | None:
        return next((seat for seat in self.seats if seat.user == user), None)

    def with_seat(self, seat: Seat) -> "Table":
        """Return the table with this seat in place of the one of its colour."""
        return replace(self, seats=tuple(seat if old.colour == seat.colour else old for old in self.seats))

    def has_removed(self, person: int) -> bool:
        """Return whether someone cannot come back, even if they have since been forgotten."""
        return is_among(person, self.removed)

    def with_names(self, seen: Mapping[int, str]) -> "Table":
        """Return the table with its own people's names brought up to date. It keeps no other names."""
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
        """Apply another change, and add any turns that it plays to these."""
        after = change(self.table)
        if isinstance(after, Table):
            return Played(after, self.turns)
        return Played(after.table, self.turns + after.turns)


# A change and an action are pure functions, which raise `Refusal` if they are not allowed.
# One that plays no turn returns just the table.
Change: TypeAlias = Callable[[Table], Table | Played]
Action: TypeAlias = Callable[[Table, Actor], Table | Played]
