"""No message passes 10,000 bytes, at its worst and in any language. The loopback server refuses one that does."""

from dataclasses import replace
from random import Random

import discord
import pytest

from bot.chat.screens.choices import choices, offer_of
from bot.chat.screens.message import Message
from bot.features.learning.reviews.screens import review_question
from bot.words.language import languages
from engine import CLASSIC
from engine.computer.judge import judge
from engine.offers import Scope
from tests.support.club import private, with_verb
from tests.support.crowd import scale
from tests.support.learning import carelessly
from tests.support.loopback.wire import MAX_BYTES, size_of
from tests.support.positions import holding
from tests.support.sitting import BOB, CAT, DAN, Sitting
from tests.support.tournament import Night

LONGEST_NAME = "𝕎" * 32  # of four bytes each
ROOM_FOR_TEXT = 2000  # bytes that go beside a list of plays


def crowded(seed):
    """Sixteen pawns in a row of a classic team game, where a 7 has its most plays and its longest labels."""
    squares = Random(seed).sample(range(10, 40), 16)
    return {"red": squares[:4], "yellow": squares[4:8], "blue": squares[8:12], "green": squares[12:]}


def size(message):
    return size_of(message.as_new()["view"].to_components())


@pytest.mark.parametrize("code", languages())
def test_the_longest_lists_of_plays_fit(code):
    _ = languages()[code]
    game = Sitting.begun(BOB, CAT, DAN, rules="classic", ways=["teams"])
    for seed in range(15):
        card = ("7", "11", "sorry")[seed % 3]
        pawns = crowded(seed)
        if card == "sorry":
            pawns["red"][0] = pawns["yellow"][0] = "start"
        game.rig(card, **pawns)
        choice = judge(holding(card, replace(CLASSIC, teams=True), **pawns).view())
        assert len(choice.moves) > 20
        for scope in (Scope(), Scope(0), Scope(1), Scope(0, 1), Scope(2, 8)):
            if not any(map(scope.holds, choice.moves)):
                continue
            assert size(Message(*choices(_, game.table, offer_of(game.table, scope)))) < MAX_BYTES - ROOM_FOR_TEXT
            for as_text in (False, True):
                question = review_question(_, "heading", choice, 2**62, 999, scope, as_text=as_text)
                assert Message(*(getattr(part, "alt", part) for part in question.parts)).fits


@pytest.mark.parametrize("code", scale(["ru", "fr"], languages()))  # which take the most bytes and the most letters
async def test_a_full_tournament_of_the_longest_names_fits(club, code, monkeypatch):
    locale = next(each.value for each in discord.Locale if each.value.startswith(code))
    add_user = club.discord.add_user
    monkeypatch.setattr(club.discord, "add_user", lambda name: add_user(name, locale, LONGEST_NAME))
    club.discord.users[club.ann["id"]].update(locale=locale, nick=LONGEST_NAME)
    night = Night(club)
    await club.slash(club.ann, "sorry tournament", rounds=1, rules="classic", name="_" * 60)
    night.people = [club.discord.add_user(f"p{n}") for n in range(64)]
    for person, verb in [*((person, "enter") for person in night.people), (club.ann, "round")]:
        await club.use(person, with_verb(night.message, verb)[0], night.message)
    await club.wait(0)
    for heat in list((await night.event()).unfinished.values())[:4]:
        await club.tables.change(heat.thread, heat.game, carelessly)
    await night.play()
    await club.use(club.ann, with_verb(night.message, "standings")[0], night.message)
    for command in ("sorry leaderboard", "sorry stats", "sorry games", "sorry help", "sorry rules", "sorry privacy"):
        assert private(await club.slash(night.people[0], command))
    assert (await night.event()).champion and club.discord.problems == []
