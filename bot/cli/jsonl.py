"""Read JSON Lines in any encoding that an editor may save, one line at a time and with a limit on its length."""

import io
import json
from collections.abc import Iterator
from typing import BinaryIO

from engine.errors import InvalidInput

MAX_POSITION = 64 * 1024
MAX_RECORD = 4 * 1024 * 1024


def _decoded(file: BinaryIO) -> io.TextIOWrapper:
    """Wrap a file as text, in the encoding that its first bytes show."""
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]
    return io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)), errors="replace")


def numbered_lines(file: BinaryIO, limit: int) -> Iterator[tuple[int, str | InvalidInput]]:
    """Yield each line that is not blank, with its number.

    In place of a line over `limit` characters, yield an error at once, and skip the rest of that line.
    """
    text = _decoded(file)
    number = 0
    while line := text.readline(limit + 1):
        number += 1
        if len(line) > limit and not line.endswith("\n"):
            yield number, InvalidInput(f"the line is too long: the limit is {limit} characters")
            while line and not line.endswith("\n"):
                line = text.readline(limit)
            continue
        line = line.strip().lstrip("\ufeff")
        if line:
            yield number, line


def checked(line: str | InvalidInput) -> str:
    """Return a line from `numbered_lines`, or raise the error that stands in its place."""
    if isinstance(line, InvalidInput):
        raise line
    return line


def record_texts(file: BinaryIO) -> Iterator[tuple[int, str | InvalidInput]]:
    """Yield each record's text, with its line number.

    A file holds one record a line, or a single record that a JSON formatter has spread over many.
    """
    lines = numbered_lines(file, MAX_RECORD)
    first = next(lines, None)
    if first is None:
        raise InvalidInput("the file holds no record")
    first_number, first_line = first
    if first_line != "{":
        yield first
        yield from lines
        return
    parts = ["{"]
    size = 0
    for _, line in lines:
        parts.append(checked(line))
        size += len(parts[-1])
        if size > MAX_RECORD:
            raise InvalidInput(f"the record is too long: the limit is {MAX_RECORD} characters")
    yield first_number, " ".join(parts)
