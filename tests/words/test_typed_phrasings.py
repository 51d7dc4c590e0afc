"""Typed moves, tested by generation: plays of random positions, phrased in many orders and in every language."""

import re
from random import Random
from typing import NamedTuple

import pytest

from bot.table.state import Clock, Options, Status, Table
from bot.words import advice, typed_moves
from bot.words.language import ENGLISH, languages
from bot.words.vocabulary import vocabulary_of
from engine import Card, Colour, Game
from engine.board import COLOUR_OF, COLOURS, HOME, START, letter, make_board, pawns_in_play, places_of, unlettered
from engine.cards import CARDS
from engine.move_matcher import intended_plays, matching_plays, own_colours
from engine.move_parser import parse_move
from engine.move_tokens import UnreadableMove, Vocabulary, Word
from engine.moves import Kind, counts
from engine.notation import move_code
from engine.obstacles import Cause, why_not
from tests.support.crowd import scale
from tests.support.positions import EVERY_RULES, S, holding
from tests.support.sitting import CHANNEL

MOVE, SPLIT, SWAP = [Kind.MOVE], [Kind.SPLIT], [Kind.SWAP, Kind.SORRY]
PASS = [Kind.PASS, Kind.LOST, Kind.DISCARD]
in_every_language = pytest.mark.parametrize("_", languages().values(), ids=languages())


def random_tables(random):
    """A random position under each variant of the rules, with the cards that have most to say made likelier."""
    for rules in [rules for rules in EVERY_RULES if not rules.by_hand]:  # which changes no play
        colours = sorted(random.sample(COLOURS, 4 if rules.teams else random.randint(2, 4)))
        pawns = {}
        taken = set()
        for colour in colours:
            free = [place for place in places_of(colour) if place < HOME and place not in taken]
            pawns[colour] = random.sample([*free, *[START] * 20, *[HOME] * 8], rules.pawns)
            taken.update(pawns[colour])
        turn = random.choice(colours)
        deck = [*CARDS, *[Card.SEVEN, Card.TEN, Card.ELEVEN, Card.SORRY] * 3]
        hand = tuple(random.choices(deck, k=5 if rules.points else 1))
        game = Game.new(rules, colours, first=turn, seed="test")
        game = game._replace(board=make_board(pawns), hands=tuple(hand if c is turn else () for c in COLOURS))
        if game.winner is None:
            yield Table(1, CHANNEL, 1, (), Options(rules), Clock(0), Status.PLAYING, game=game)


def some_of(tables, random):
    """All of them in the long form. In the quick one, each language has a third of its own."""
    tables = list(tables)
    return random.sample(tables, len(tables) // scale(3, 1))


class Plan(NamedTuple):
    """What a player sets out to do, legal or not: pawns with their counts, or one pawn and its target."""

    card: Card
    steps: tuple[tuple[int, int], ...]
    target: int | None = None

    @classmethod
    def of(cls, play):
        if play.kind is Kind.MOVE and play.card is Card.TWO:  # from Start, a classic 2 goes only one square
            return cls(play.card, ((play.steps[0].pawn, 2),))
        return cls(play.card, tuple((step.pawn, step.squares) for step in play.steps), play.target)


class Speaker:
    """Phrases plans at random, in the words that a language's catalogue lists."""

    def __init__(self, _, game, random):
        self.game = game
        self.random = random
        self.vocabulary = vocabulary_of(_, _).words

    def word(self, meaning):
        """One of the language's own words for this, or an English one if it has none."""
        words = [word for word, listed in self.vocabulary.items() if listed is meaning]
        own = [word for word in words if word not in vocabulary_of(ENGLISH, ENGLISH).words]
        return self.random.choice(own or words)

    def sometimes(self, text):
        return text if self.random.random() < 0.5 else ""

    def shuffled(self, *chunks):
        return " ".join(chunk for chunk in self.random.sample(chunks, len(chunks)) if chunk)

    def name(self, pawn, is_target=False):
        colour = self.word(COLOUR_OF[pawn])
        forms = [f"{colour} {letter(pawn)}", f"{letter(pawn)} {colour}"]
        forms.append(f"{self.word(Word.PAWN)} {self.random.choice(forms)}")
        if COLOUR_OF[pawn] is own_colours(self.game)[0] and not is_target:
            forms += [letter(pawn), f"{self.word(Word.MINE)} {letter(pawn)}", f"{self.word(Word.PAWN)} {letter(pawn)}"]
        return self.random.choice(forms)

    def step(self, pawn, squares, with_direction):
        """One pawn's movement, with "with" before its name, after it, or left out."""
        name = self.shuffled(self.name(pawn), self.sometimes(self.word(Word.WITH)))
        direction = self.word(Word.FORWARD if squares > 0 else Word.BACK)
        return self.shuffled(name, str(abs(squares)), direction if with_direction or squares < 0 else "")

    def phrase(self, plan):
        """The plan in full. From a hand, its card comes first."""
        card = f"{plan.card.text} " if self.game.rules.points else ""
        if plan.target is not None:
            pawns = [self.name(plan.steps[0][0]), self.name(plan.target, is_target=True)]
            if COLOUR_OF[plan.target] not in own_colours(self.game):  # its colour says that it is the target
                self.random.shuffle(pawns)
            words = [pawns[0], self.word(Word.WITH), pawns[1]]
            verb = self.word(Word.SWAP if plan.card is Card.ELEVEN else Word.BUMP)
            words.insert(self.random.randint(0, 3), self.sometimes(verb))
            return card + " ".join(words)
        if len(plan.steps) == 1:
            return card + self.step(*plan.steps[0], with_direction=True)
        first, second = (self.step(*step, with_direction=self.random.random() < 0.3) for step in plan.steps)
        both = first + self.random.choice([", ", f" {self.word(Word.AND)} "]) + second
        return card + self.shuffled(both, self.sometimes(self.word(Word.SPLIT)))


def outcome(play):
    return play.card, unlettered(play.after)


def is_played(reading):
    return len(reading.moves) == 1 and reading.objection is None


def follow_the_advice(_, text, table):
    """Type each command that a refusal shows, and check that it is played."""
    commands = {advice.command(_, kinds[0]): kinds for kinds in (MOVE, SPLIT, SWAP, PASS)}
    for command, words in re.findall(r"`(/[^ `]+) ?([^`]*)`", text):
        assert is_played(typed_moves.typed(_, commands[command], words, table)), text


@in_every_language
def test_a_legal_play_named_in_full_is_played_or_asked_about_under_each_command(_, seed=1):
    random = Random(seed)
    played = []
    for table in random_tables(random):
        speaker = Speaker(_, table.game, random)
        plays = [play for play in table.game.plays() if play.steps]
        for kinds in (MOVE, SPLIT, SWAP):
            alike = [play for play in plays if play.kind in kinds]
            for play in random.choices(alike, k=3) if alike else ():
                for command in (MOVE, SPLIT, SWAP):
                    text = speaker.phrase(Plan.of(play))
                    reading = typed_moves.typed(_, command, text, table)
                    assert outcome(play) in map(outcome, reading.moves), (command, text, move_code(play))
                    assert reading.objection is None or len(reading.moves) == 1, (command, text, reading.objection)
                    played.append(is_played(reading))
    assert len(played) > 250
    assert sum(played) > 0.9 * len(played), "asking is for real doubts"


def mistakes(plan, game, random):
    """The plan with a wrong pawn, a wrong count, a wrong direction, or its roles swapped. Some may still be legal."""
    everyone = pawns_in_play(game.board, game.colours)
    (pawn, squares), *others = plan.steps
    yield plan._replace(steps=((random.choice(everyone), squares), *others))
    yield plan._replace(steps=((pawn ^ 1, squares), *others))
    if plan.target is None:
        yield plan._replace(steps=((pawn, -squares), *others))
        yield plan._replace(steps=((pawn, random.randint(1, 12)), *others))
    else:
        yield plan._replace(target=random.choice(everyone))
        yield plan._replace(steps=((pawn - pawn % 4 + plan.target % 4, 0),))
    if others:
        ((second, rest),) = others
        yield plan._replace(steps=((pawn, rest), (second, squares)))


def is_legal(plan, game):
    """Whether the plan is legal, even by a rule that the manual gives for reading one."""
    legal = {Plan.of(play) for play in game.plays()}
    pawn, squares = plan.steps[0]
    if plan.target is not None:
        # "blue b with a" is a play of A's, and a Sorry! may also bump by going forward.
        bumps = {Plan(p.card, ((p.steps[0].pawn, 0),), victim) for p in game.plays() for victim, _square in p.bumped}
        return not (legal | bumps).isdisjoint([plan, Plan(plan.card, ((plan.target, 0),), pawn)])
    if plan.card is Card.TWO and squares == 1 and game.rules.start_cards and game.board[pawn] == START:
        return plan._replace(steps=((pawn, 2),)) in legal
    return plan in legal or plan._replace(steps=plan.steps[::-1]) in legal


@in_every_language
def test_an_illegal_play_is_never_played_and_the_advice_given_works(_):
    random = Random(_.code)
    tried = 0
    for table in some_of(random_tables(random), random):
        game = table.game
        speaker = Speaker(_, game, random)
        plans = [Plan.of(play) for play in game.plays() if play.steps]
        plans = random.sample(plans, min(len(plans), 3))
        own = random.choice(pawns_in_play(game.board, own_colours(game)))
        plans += [Plan(game.hand[0], ((own, squares),)) for squares in counts(game.rules, game.hand[0])]
        for wrong in [wrong for plan in plans for wrong in mistakes(plan, game, random) if not is_legal(wrong, game)]:
            # Under /split, one pawn and its count may be half of a split.
            is_half_a_split = Card.SEVEN in game.hand and len(wrong.steps) == 1 and wrong.steps[0][1] > 0
            command = random.choice([MOVE, SWAP] if is_half_a_split else [MOVE, SPLIT, SWAP])
            text = speaker.phrase(wrong)
            reading = typed_moves.typed(_, command, text, table)
            assert not is_played(reading), (command, text, wrong)
            if tried % 5 == 0:
                follow_the_advice(_, reading.objection or "", table)
            tried += 1
    assert tried > scale(50, 150)


@in_every_language
def test_two_bare_letters_are_never_turned_round(_, seed=3):
    random = Random(seed)
    played = 0
    for table in random_tables(random):
        game = table.game
        speaker = Speaker(_, game, random)
        for play in [play for play in game.plays() if play.target is not None][:3]:
            letters = [letter(play.steps[0].pawn), letter(play.target)]
            for first, second in (letters, letters[::-1]):
                text = f"{first} {speaker.sometimes(speaker.word(Word.WITH))} {second}"
                reading = typed_moves.typed(_, SWAP, text, table)
                if is_played(reading):
                    assert letter(reading.moves[0].steps[0].pawn) == first, text
                    assert letter(reading.moves[0].target) == second, text
                    played += 1
    assert played > 5


def test_any_words_that_fit_no_play_have_a_reason_of_their_own(seed=4):
    random = Random(seed)
    vocabulary = vocabulary_of(ENGLISH, ENGLISH)
    words = [*"aabbcd13457-+,", "10", "11", "red", "blue", "yellow", "my", "their", "with", "and", "to", "rest"]
    words += ["back", "forward", "out", "home", "bump", "sorry", "swap", "split", "pass", "card", "pawn"]
    causes = set()
    for table in random_tables(random):
        game = table.game
        plays = game.plays()
        side = own_colours(game)
        for _ in range(50):
            text = " ".join(random.choices(words, k=random.randint(1, 4)))
            command = random.choice([Kind.MOVE, Kind.SPLIT, Kind.SWAP, Kind.PASS])
            try:
                readings = parse_move(text, vocabulary, side)
            except UnreadableMove:
                continue
            if not intended_plays(game, plays, command, readings).plays:
                cause = why_not(game, command, readings).obstacle.cause
                causes.add(cause)
                if cause is Cause.OTHER_COMMAND:
                    others = [parsed for parsed in readings if parsed.kind is not command]
                    assert any(matching_plays(parsed, plays, side) for parsed in others), (command, text)
    assert len(causes) > 15


@pytest.mark.parametrize(
    ("card", "text", "code"),
    [
        ("10", "Bを1マス戻す", "10/rB-1"),
        ("7", "Aを3、Bを4", "7/rA+3/rB+4"),
        ("11", "青のBとAを交換", "11/rA/bB"),
        ("sorry", "Cで青のBを倒す", "sorry/rC/bB"),
        ("11", "синюю B поменять с A", "11/rA/bB"),
        ("10", "a peça b para trás", "10/rB-1"),
    ],
)
def test_a_vocabulary_is_all_that_another_script_or_word_order_needs(card, text, code):
    words = {
        **dict.fromkeys(["を", "の", "マス"], Word.FILLER),
        **dict.fromkeys(["と", "て", "с"], Word.WITH),  # a vocabulary has no accents, so "で" is "て"
        **dict.fromkeys(["戻す", "paratras"], Word.BACK),
        **dict.fromkeys(["青", "синюю"], Colour.BLUE),
        **dict.fromkeys(["交換", "поменять"], Word.SWAP),
        "倒す": Word.BUMP,
        "peca": Word.PAWN,
        "a": Word.THE,
    }
    vocabulary = Vocabulary.of(words.items())
    game = holding(card, red=[6, 20, S], blue=[33, 35, S])
    intent = intended_plays(game, game.plays(), Kind.MOVE, parse_move(text, vocabulary, [Colour.RED]))
    assert intent.clear
    assert list(map(move_code, intent.plays)) == [code]
