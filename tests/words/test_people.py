import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.words.language import ENGLISH
from bot.words.people import called, tidy_name


def shown(name):
    return called(ENGLISH, {1: tidy_name(name)}, 1)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("Ana María", "Ana María"),
        ("**bold**", r"\*\*bold\*\*"),
        ("<@1> @everyone", r"\<\@1\> \@everyone"),
        ("[x](https://a.b)", r"\[x\]\(https\:\/\/a\.b\)"),
        ("# big\n-# small", r"\# big \-\# small"),
        ("\u202eevil\u2066", "evil"),
        ("שלום", "\u2068שלום\u2069"),
        ("👩\u200d🚀", "👩\u200d🚀"),
    ],
)
def test_a_name_stays_text(name, text):
    assert shown(name) == text


@settings(max_examples=200, derandomize=True, deadline=None, database=None)
@given(st.text("ab *_`~|\\<>@#:[]()\n\u202e\x00", max_size=40))
def test_no_sign_of_markdown_is_left_live(name):
    assert not re.search(r"[^ab ]", re.sub(r"\\.", "", shown(name)))
