"""The words that a typed move may use, in each language."""

from functools import cache

from bot.words import names
from bot.words.language import ENGLISH, Language
from engine.board import COLOURS, Colour
from engine.cards import Card
from engine.move_tokens import Meaning, Vocabulary, Word, normalize


def _words_in(listed: str) -> list[str]:
    """Return the words of a catalogue's list. The tokenizer knows a phrase of two words as one."""
    return normalize(listed).replace("_", "").split()


@cache
def vocabulary_of(reader: Language, game: Language) -> Vocabulary:
    """Return the words that a typed move may use: English, the game's language and the reader's.

    A word that is spelt like a pawn's letter goes in every list that it belongs to, and is then read both ways.
    """
    words: list[tuple[str, Meaning]] = []
    for _ in (ENGLISH, game, reader):
        lists: dict[Meaning, str] = {
            # Translators: words and particles that say nothing of the play, and are ignored.
            Word.FILLER: _.in_context("typed move", "move moves go from of by spaces squares steps please"),
            # Translators: definite articles.
            Word.THE: _.in_context("typed move", "the"),
            # Translators: the article in "a 5" or "a square". If there is none, give a single underscore.
            Word.INDEFINITE: _.in_context("typed move", "a an"),
            # Translators: one square, in the singular. The plural goes with the words that are ignored.
            Word.SQUARE: _.in_context("typed move", "space square step"),
            # Translators: the verb that takes a card.
            Word.PLAY: _.in_context("typed move", "play use"),
            # Translators: a pawn.
            Word.PAWN: _.in_context("typed move", "pawn piece"),
            # Translators: parts the two pawns of a split.
            Word.AND: _.in_context("typed move", "and then"),
            # Translators: ties a pawn to its count, or to the pawn that it swaps with.
            Word.WITH: _.in_context("typed move", "with for using"),
            # Translators: what is left of a 7.
            Word.REST: _.in_context("typed move", "rest remainder"),
            # Translators: a card.
            Word.CARD: _.in_context("typed move", "card"),
            # Translators: the Sorry! card, as people spell it.
            Card.SORRY: _.in_context("typed move", "sorry"),
            # Translators: an opponent's.
            Word.THEIRS: _.in_context("typed move", "their theirs opponent opponents"),
            # Translators: points from the pawn that moves to its target. No number can follow it.
            Word.TO: _.in_context("typed move", "to on onto into"),
            # Translators: one's own.
            Word.MINE: _.in_context("typed move", "my mine"),
            # Translators: forward, as a direction or a verb.
            Word.FORWARD: _.in_context("typed move", "forward forwards ahead fwd"),
            # Translators: backward, as a direction or a verb.
            Word.BACK: _.in_context("typed move", "back backward backwards reverse"),
            # Translators: out of Start.
            Word.OUT: _.in_context("typed move", "out start"),
            # Translators: into Home.
            Word.HOME: _.in_context("typed move", "home"),
            # Translators: to send a pawn back to Start.
            Word.BUMP: _.in_context("typed move", "bump bumps hit"),
            # Translators: to split a 7.
            Word.SPLIT: _.in_context("typed move", "split splits"),
            # Translators: to change places with an 11.
            Word.SWAP: _.in_context("typed move", "swap swaps switch trade"),
            # Translators: to pass, or to discard.
            Word.PASS: _.in_context("typed move", "pass discard skip"),
            # Translators: the colour of a pawn.
            Colour.RED: _.in_context("typed move", "red reds"),
            # Translators: the colour of a pawn.
            Colour.BLUE: _.in_context("typed move", "blue blues"),
            # Translators: the colour of a pawn.
            Colour.YELLOW: _.in_context("typed move", "yellow yellows"),
            # Translators: the colour of a pawn.
            Colour.GREEN: _.in_context("typed move", "green greens"),
        }
        words += [(word, meaning) for meaning, listed in lists.items() for word in _words_in(listed)]
        words += [(word, each) for each in COLOURS for word in _words_in(names.colour(_, each).replace(" ", "_"))]
    return Vocabulary.of(words)
