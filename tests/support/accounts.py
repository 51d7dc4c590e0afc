"""Read a game's result back out of each place that tells of it, and check that they all say the same."""

import json
import re

from bot.chat.screens.public import public_message
from bot.features.learning.reviews.screens import game_line
from bot.services.records import record_line
from bot.table.results import Outcome, result_of
from bot.words.finale import MEDALS
from bot.words.language import ENGLISH
from tests.support.sitting import NAMES


def recorded(table, log):
    """Each person's entry in the record's result."""
    return {int(each["user"]): each for each in json.loads(record_line(table, log))["result"] if each["user"]}


def final_text(table):
    return "\n".join(part for part in public_message(table).parts if isinstance(part, str))


def check_accounts_agree(table, log):
    """The record, the stats, recent games and the final message of a game that has ended."""
    text = final_text(table)
    heading = text.splitlines()[0]
    for person, entry in recorded(table, log).items():
        placing = result_of(table).of(person)  # which is what goes into the stats
        won = entry["outcome"] == "won"
        assert (placing.counted, placing.outcome is Outcome.WON) == (entry["outcome"] != "none", won)
        assert (f"({NAMES[person]})" in heading and "🏆" in heading) == won, text
        if re.search(rf"{NAMES[person]}[^.\n]* dropped out, and takes? a loss", text):
            assert entry["outcome"] == "lost", text
        if "in nobody’s stats" in text:
            assert not placing.counted, text
        if not placing.counted:
            continue
        line = game_line(ENGLISH, table, person, 0, None)
        assert ("**Won**" in line, "**Lost**" in line) == (won, entry["outcome"] == "lost"), line
        if place := re.search(r"Place (\d)", line):
            assert int(place[1]) == entry["place"], line
        medal = re.search(rf"({'|'.join(MEDALS)}). {NAMES[person]}\b", text)
        # Someone whose partner or substitute played on is placed below their colour.
        alone = not table.rules.teams and len({player.colour for player in table.players}) == len(table.players)
        if alone and "🏆" in heading:
            assert medal and MEDALS.index(medal[1]) + 1 == entry["place"], text


def check_question_agrees(question, person, after, log):
    """The question before resigning or ending, against the table that its button would leave."""
    if after.game is None:
        assert not re.search("loss|place|win", question), question
        return
    own = result_of(after).of(person)
    dropped = bool(own and own.player.dropped)
    assert ("counts as your loss" in question) == (dropped and own.outcome is Outcome.LOST), question
    assert (f"would take place {own and own.place} of" in question) == (dropped and own.outcome is Outcome.PLACED)
    if after.open:
        return
    entries = recorded(after, log)
    assert ("The win goes to" in question) == ("🏆" in final_text(after)), question
    if "nobody takes a loss" in question:
        assert not any(entry["outcome"] in ("won", "lost") for entry in entries.values()), question
    for other, entry in entries.items():
        if re.search(rf"a loss for [^.]*{NAMES[other]}", question):
            assert entry["outcome"] == "lost", question
        if re.search(rf"The win goes to [^.]*{NAMES[other]}", question):
            assert entry["outcome"] == "won", question
