"""Read JSON Lines as people and Windows save them, one line at a time and never too much."""

import io
import json
from collections.abc import Iterator
from typing import BinaryIO

from engine.errors import InvalidInput

MAX_POSITION = 64 * 1024
MAX_RECORD = 4 * 1024 * 1024


def _text(file: BinaryIO) -> io.TextIOWrapper:
    buffered = file if isinstance(file, io.BufferedReader) else io.BufferedReader(file)  # type: ignore[type-var]
    return io.TextIOWrapper(buffered, json.detect_encoding(buffered.peek(4)), errors="replace")


def numbered_lines(file: BinaryIO, limit: int) -> Iterator[tuple[int, str | InvalidInput]]:
    """Each line that is not blank. One that is too long gives an error at once, and the rest of it is skipped."""
    text, number = _text(file), 0
    while line := text.readline(limit + 1):
        number += 1
        if len(line) > limit and not line.endswith("\n"):
            yield number, InvalidInput(f"the line is too long: the limit is {limit} characters")
            while line and not line.endswith("\n"):
                line = text.readline(limit)
        elif line := line.strip().lstrip("\ufeff"):
            yield number, line


def checked(line: str | InvalidInput) -> str:
    if isinstance(line, InvalidInput):
        raise line
    return line


def record_texts(file: BinaryIO) -> Iterator[tuple[int, str | InvalidInput]]:
    """A file holds one record a line, or a single record that a JSON formatter has spread over many."""
    lines = numbered_lines(file, MAX_RECORD)
    first = next(lines, None)
    if first is None:
        raise InvalidInput("the file holds no record")
    if first[1] != "{":
        yield first
        yield from lines
        return
    parts, size = ["{"], 0
    for _, line in lines:
        parts.append(checked(line))
        if (size := size + len(parts[-1])) > MAX_RECORD:
            raise InvalidInput(f"the record is too long: the limit is {MAX_RECORD} characters")
    yield first[0], " ".join(parts)
