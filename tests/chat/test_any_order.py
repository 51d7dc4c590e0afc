"""Every command and every control, those that the last release left among them, in a seeded random order."""

import json
import logging
import random
import re
from gettext import NullTranslations
from unittest import mock

import pytest

from bot.features.standings import store as players
from bot.store import games
from bot.table.ratings import Skill
from bot.words import catalogues, names
from bot.words.language import languages
from tests.support.crowd import scale
from tests.support.learning import carelessly, set_puzzles
from tests.support.loopback.wire import EPHEMERAL, controls, text_of
from tests.support.mob import Mob
from tests.support.reading import PLACEHOLDER, all_that_is_read, left_untranslated, locale_of
from tests.support.released import club_as_it_was
from tests.support.tour import tour

LEAST, MOST = 500, 5000  # steps; it goes on until nothing is left untried
TURN = ("draw", "play", "pick", "hand", "menu", "peek")
WAITS = (1, 1, 1, 1, 20, 200, 200, 4000, 90_000)


async def open_tables(club):
    rows = await club.database.fetch("SELECT channel, id FROM games WHERE status = 'playing' ORDER BY id")
    return [(await games.find(club.database, channel, game)).table for channel, game in rows]


def check_no_hand_leaks(message, tables):
    """A hand, or a play from one, is shown to its holder alone. `tables` are those from before and after the step."""
    text, reader = text_of(message), int(message["_for"]) if message["flags"] & EPHEMERAL else None
    held = [(t, t.game.hands[seat.colour]) for t in tables if t.rules.points and (seat := t.seat_of(reader or -1))]
    for _ in languages().values():
        if names.hand(_, ()) in text:
            assert any(names.hand(_, hand) in text for _table, hand in held), text
    assert held or "hand.png" not in [file["filename"] for file in message["attachments"]]
    for control in controls(message):
        _, verb, game, *_rest = control["custom_id"].split(":")
        if verb.removeprefix("in") in ("play", "pick", "peek") and any(
            t.id == int(game) and t.rules.points for t in tables
        ):
            assert any(table.id == int(game) and table.awaited == reader for table, _hand in held), text


async def doings(mob, tables):
    """Each interaction as it is sent, or None where time passes. The caller keeps `tables` up to date."""
    club, d, rng = mob.club, mob.d, mob.rng
    while True:
        it, roll = None, rng.random()
        awaiting = [table for table in tables if table.awaited and str(table.venue.channel) in d.channels]
        table = rng.choice(awaiting) if awaiting else None
        if roll < 0.3 - len(tables) / 20:
            async for it in mob.gather():
                yield it
        elif mob.news and rng.random() < 0.5:
            yield (it := await mob.press(mob.news))
        elif roll < 0.4:
            yield (it := await mob.command())
        elif roll < 0.6:
            yield (it := await mob.press_anything())
        elif roll < 0.87 and table:
            board = d.messages(d.channels[str(table.venue.channel)])[-2:]
            if table.rules.points:
                yield await mob.press(board, club.people.get(rng.choice(table.players).person), ("hand",))
            yield (it := await mob.press(board, club.people[table.awaited], TURN * rng.randint(0, 2)))
        elif roll < 0.89 and table and not table.clock.paused:
            await club.tables.change(table.venue.channel, table.id, lambda t: carelessly(t, t.game.deck.seed))
        else:
            await (club.restart if roll > 0.99 else club.wait)(rng.choice(WAITS))
            await set_puzzles(club)
            yield await club.settled()
        while it and rng.random() < 0.7:  # mostly, someone goes on from the answer that they have just had
            yield (it := await mob.press([it.message, *it.followups], it.user))


@pytest.fixture
def no_english_from_the_catalogues(monkeypatch):
    """Mask each text that a catalogue lacks. Any English that is left was never translated."""

    class Masked(NullTranslations):
        def gettext(self, text):
            return re.sub(r"\{.*?\}|`.*?`|([a-z])", lambda found: "ø" if found[1] else found[0], text)

        def ngettext(self, one, many, count):
            return self.gettext(many)

        def pgettext(self, context, text):
            return text if context.startswith("typed") else self.gettext(text)

        def npgettext(self, context, one, many, count):
            return self.gettext(many)

    for code in catalogues.codes():
        monkeypatch.setattr(catalogues.translations(code), "_fallback", Masked())


async def is_meant_to_be_english(club, message):
    """Whether a message is public, in a place that has had a game or a tournament in English."""
    channel = club.discord.channels[message["channel_id"]]
    if message["flags"] & EPHEMERAL:
        return False
    for table in ("games", "tournaments"):
        query = f'SELECT 1 FROM {table} WHERE channel IN (?, ?) AND state LIKE \'%"language":%"en"%\''
        if await club.database.fetch(query, int(channel["id"]), int(channel.get("parent_id") or 0)):
            return True
    return False


async def check_language(club, message):
    text = all_that_is_read(message)
    assert not PLACEHOLDER.search(text), text
    assert not left_untranslated(text) or await is_meant_to_be_english(club, message), (left_untranslated(text), text)


# The tour is in one language. After it, each person's language changes at random, unless it is the long form.
@pytest.mark.usefixtures("no_english_from_the_catalogues")
@pytest.mark.parametrize(("seed", "code"), scale([(4, "es")], list(enumerate(catalogues.codes() * 2))))
async def test_anything_in_any_order_is_answered_and_harms_nothing(seed, code, monkeypatch, caplog):
    club = await club_as_it_was("schema_1_in_play", "sorry.db")
    d, people = club.discord, [club.ann, club.bob, club.cat, club.mod, club.sol]
    d.users[club.mod["id"]]["permissions"] = 1 << 3
    for user in d.users.values():
        user["locale"] = locale_of(code)
    locales = [locale_of(each) for each in scale(catalogues.codes(), [code])]
    guests = [d.add_guest_place(*people[:3]), d.add_guest_place(club.bob, server=True, forced_private=True)]
    club.other_channel = d.add_channel(club.guild)  # which, unlike the release's, has had no game in English
    monkeypatch.setattr(d, "_apply", written := mock.Mock(wraps=d._apply))
    async with club:
        await set_puzzles(club)
        async with club.database.transaction() as sql:  # enough for a second page of the leaderboard
            for stranger in range(1, 12):
                await players.add_game(sql, int(club.guild["id"]), stranger, True)
                await players.set_rating(sql, int(club.guild["id"]), stranger, Skill())
        mob = Mob(club, random.Random(seed), people, [*club.channels.values(), *guests, club.other_channel])
        mob.remember(d._messages.values())
        async for it in tour(club, *guests):
            mob.watch(it)
            for call in written.call_args_list:
                await check_language(club, call.args[0])
            written.reset_mock()
        number, sent = 0, doings(mob, tables := await open_tables(club))
        while (number := number + 1) < MOST and (number < LEAST or mob.untried):
            written.reset_mock()
            d.users[mob.rng.choice(people)["id"]]["locale"] = mob.rng.choice(locales)
            if it := await anext(sent):
                assert (await club.settled(it)).callback, it.payload["data"]
            mob.remember(call.args[0] for call in written.call_args_list)
            before, tables[:] = list(tables), await open_tables(club)
            assert d.problems == []
            assert not [record for record in caplog.records if record.levelno >= logging.ERROR]
            for message in (call.args[0] for call in written.call_args_list if "components" in call.args[1]):
                assert not any(table.game.deck.seed in json.dumps(message) for table in tables)
                check_no_hand_leaks(message, before + tables)
            for call in written.call_args_list:
                await check_language(club, call.args[0])
        assert not mob.untried
        records = await club.verified_records()
        assert len(records) == (await club.database.fetch("SELECT count(*) FROM games"))[0][0]
        assert await club.database.fetch("SELECT id FROM games WHERE status = 'damaged'") == []
