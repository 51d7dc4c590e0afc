"""Rate limits. The global one is documented; the buckets' sizes are unofficial figures."""

import time

GLOBAL = (50, 1)
CHANNEL = {"POST": (5, 5), "PATCH": (5, 5), "DELETE": (5, 1), "GET": (5, 5)}
WEBHOOK = (5, 2)
NEW_THREADS = (50, 300)
OLD_EDITS = (3, 6)  # of messages over an hour old
UNLIMITED = {"X-RateLimit-Limit": "1000", "X-RateLimit-Remaining": "999", "X-RateLimit-Reset-After": "1"}


def counts_globally(path):
    return not path.startswith(("/interactions/", "/webhooks/"))


class Limited(Exception):
    def __init__(self, retry_after, code=0, everywhere=False):
        self.body = {
            "message": "You are being rate limited.",
            "code": code,
            "retry_after": retry_after,
            "global": everywhere,
        }


class Limits:
    def __init__(self):
        self._windows = {}

    def _take(self, key, size, **refusal):
        (most, seconds), now = size, time.monotonic()
        ends, used = self._windows.get(key, (0, 0))
        ends, used = (ends, used) if now < ends else (now + seconds, 0)
        if used == most:
            raise Limited(ends - now, **refusal)
        self._windows[key] = ends, used + 1
        headers = {"Limit": most, "Remaining": most - used - 1, "Reset-After": ends - now + 0.001, "Bucket": key[0]}
        return {f"X-RateLimit-{name}": str(value) for name, value in headers.items()}

    def admit(self, method, path, old):
        """The response's headers, or `Limited`."""
        _, kind, *major = path.split("/")
        if counts_globally(path):
            self._take(("global",), GLOBAL, everywhere=True)
        if kind == "webhooks":
            return self._take(("webhook", major[1]), WEBHOOK)
        if path.endswith("/threads"):
            return self._take(("threads", major[0]), NEW_THREADS)
        if kind == "channels" and method == "PATCH" and old:
            self._take(("old", major[0]), OLD_EDITS, code=30046)
        return self._take((method, major[0]), CHANNEL[method]) if kind == "channels" else UNLIMITED
