"""Locks that are looked up by an id."""

import asyncio
from weakref import WeakValueDictionary


class Locks:
    """One lock for each id of one kind, such as a channel. A lock that nobody holds or waits for takes no memory."""

    def __init__(self) -> None:
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def __getitem__(self, key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
