"""The stored form of a table and of a turn. Each class lists the fields that are kept of the value that it makes."""

from functools import cache

from bot.store import form_1
from bot.store.codec import Form
from bot.table import state, venue
from engine import Card, Colour, Game, Move, Rules
from engine.cards import Deck
from engine.computer.players import Level
from engine.moves import Kind, Step
from engine.rules import EDITIONS


@cache
def _rules(name: str, variants: tuple[str, ...]) -> Rules:
    return EDITIONS[name].with_variants(variants)


class RulesForm(Form):
    makes = _rules
    name: str
    variants: list[str]


class StepForm(Form):
    makes = Step
    pawn: int
    squares: int
    source: int
    landing: int
    end: int
    bumped: tuple[tuple[int, int], ...]


class MoveForm(Form):
    makes = Move
    colour: Colour
    card: Card
    kind: Kind
    steps: list[StepForm]
    target: int | None
    before: bytes
    after: bytes


class TurnForm(Form):
    makes, from_form_1 = state.Turn, form_1.turn
    move: MoveForm
    by: state.By
    hinted: bool


class DeckForm(Form):
    makes = Deck
    seed: str
    pile: bytes
    discards: bytes
    shuffles: int


class GameForm(Form):
    makes = Game
    rules: RulesForm
    board: bytes
    turn: Colour
    deck: DeckForm
    hands: tuple[tuple[Card, ...], ...]


class VenueForm(Form):
    makes = venue.Venue
    place: venue.Place
    channel: int
    server: int | None
    permitted: bool
    refusals: int = 0
    retry_at: float = 0
    deletions: int = 0
    member: bool = True
    guest_of: int | None = None


class HabitsForm(Form):
    makes = state.Habits
    auto_draw: bool = False
    tips: int = 0


class SeatForm(Form):
    makes = state.Seat
    user: int | None
    colour: Colour | None
    level: Level
    vacated: bool
    missed: int
    seen: int
    habits: HabitsForm = HabitsForm()


class PlayerForm(Form):
    makes = state.Player
    person: int
    colour: Colour
    ratable: bool
    entered: bool
    out: int
    resigned: bool
    pauses: int
    rating: tuple[int, int] | None
    since: int | None = None


class OptionsForm(Form):
    makes = state.Options
    rules: RulesForm
    pace: state.Pace
    language: str
    hints: bool
    rated: bool
    keep_boards: bool
    level: Level
    first: int | None


class ClockForm(Form):
    makes = state.Clock
    since: float
    pace: state.Pace
    used: float
    downtime: float
    nudged: bool
    paused: bool
    paused_by: int | None
    held_until: float = 0


class SeriesForm(Form):
    makes = state.Series
    number: int
    wins: list[int]
    points: list[int]


class VotesForm(Form):
    makes = state.Votes
    to_end: list[int]
    for_pace: list[int]
    pace: state.Pace
    asked: int


class NoticeForm(Form):
    makes = state.Notice
    deed: state.Deed
    person: int
    turn: int


class SummonsForm(Form):
    makes = state.Summons
    cue: state.Cue
    people: list[int]


class FixtureForm(Form):
    makes = state.Fixture
    tournament: int
    heat: int
    round: int
    final: bool
    channel: int


class HistoryForm(Form):
    makes = state.History
    turns: int
    recent: list[TurnForm]
    hinted: bool
    forced: bool = False
    tips: tuple[tuple[int, Colour, int], ...] = ()
    bumps: list[tuple[int, int, int]]


class TableForm(Form):
    makes = state.Table
    id: int
    venue: VenueForm
    host: int | None
    seats: list[SeatForm]
    options: OptionsForm
    clock: ClockForm
    status: state.Status
    step: int
    game: GameForm | None
    first: Colour | None
    players: list[PlayerForm]
    series: SeriesForm
    votes: VotesForm
    history: HistoryForm
    ending: state.Ending | None
    conceded_to: Colour | None
    notice: NoticeForm | None
    names: list[tuple[int, str]]
    invited: int | None = None
    summons: SummonsForm | None = None
    listed_in: int | None = None
    fixture: FixtureForm | None = None


class StateForm(Form):
    makes, from_form_1 = dict, form_1.state
    face: int
    table: TableForm
