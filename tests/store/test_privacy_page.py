"""docs/privacy.md, held against the declarations."""

import re
from pathlib import Path

import pytest

from bot.app import ALL_TABLES
from bot.services.privacy import TIDY_EVERY
from bot.store.guilds import GUILD_DAYS
from bot.store.sqlite import SMALL_FILE
from bot.table.clock import DAY, HOUR, MINUTE

PAGE = (Path(__file__).parents[2] / "docs" / "privacy.md").read_text("utf-8")
TITLES = sorted({table.privacy_row for table in ALL_TABLES})
SECONDS = {"minute": MINUTE, "hour": HOUR, "day": DAY}


def rows_of_the_page():
    """The title and the "Kept until" of each row of the page's first table."""
    table = re.search(r"^\| --- .*\n((?:\|.*\n)+)", PAGE, re.MULTILINE)[1]
    cells = (line.strip("| ").split(" | ") for line in table.splitlines())
    return [(title, until) for title, _what, until in cells]


def durations_in(text):
    return {int(count) * SECONDS[unit] for count, unit in re.findall(r"(\d+) (minute|hour|day)", text)}


def test_the_page_has_one_row_for_each_declared_title_and_no_other():
    assert sorted(title for title, _until in rows_of_the_page()) == TITLES


@pytest.mark.parametrize("title", TITLES)
def test_a_row_states_each_way_in_which_its_data_ends_and_no_other(title):
    until = dict(rows_of_the_page())[title].lower()
    tables = [table for table in ALL_TABLES if table.privacy_row == title]
    assert durations_in(until) == {table.expiry.seconds for table in tables if table.expiry and table.expiry.seconds}
    assert ("server is deleted" in until) == any(table.server for table in tables), (
        'say "server is deleted" where it applies'
    )
    assert ("forget" in until) == any(table.people or table.scrub for table in tables), 'say "forget" where it applies'


def test_the_page_states_the_figures_that_hold_for_all_rows():
    text = " ".join(PAGE.split())
    assert f"deleted {GUILD_DAYS} days after the bot is removed" in text
    assert f"every {TIDY_EVERY / MINUTE:g} minutes" in text
    assert f"at once if it is {SMALL_FILE // 2**20} MB or less" in text
