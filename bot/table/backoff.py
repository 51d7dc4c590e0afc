"""How long to wait before trying again. Everything that the bot retries uses these two schedules."""

from dataclasses import dataclass, replace

FIRST_RETRY = 2.0
LONGEST_RETRY = 15 * 60.0
FIRST_REFUSAL_RETRY = 15 * 60.0
LONGEST_REFUSAL_RETRY = 24 * 3600.0
UNASKED_TRIES = 5  # after this many further refusals, the bot waits for a sign that it has been let back in
REFUSALS_TO_GIVE_UP = 30  # for a message that nobody can ask for again. A time-out lasts 28 days at most


def wait_after_failures(failures: int, longest: float = LONGEST_RETRY) -> float:
    """Return the seconds to wait after a run of failures that may pass by themselves. The wait doubles each time."""
    return min(FIRST_RETRY * 2.0 ** min(failures - 1, 16), longest)


def wait_after_refusals(refusals: int) -> float:
    """Return the seconds to wait after a run of refusals. It is long, because Discord bans a bot that gets many."""
    return min(FIRST_REFUSAL_RETRY * 4.0 ** min(refusals - 1, 8), LONGEST_REFUSAL_RETRY)


@dataclass(frozen=True, slots=True)
class Backoff:
    """How the latest tries at one thing have gone, and when it may be tried next. `Backoff()` means all is well."""

    failures: int = 0  # in a row
    refusals: int = 0  # since the last success
    retry_at: float | None = 0  # None once it has been refused so often that only `woken` allows another try

    @property
    def troubled(self) -> bool:
        """Whether the last try went wrong."""
        return bool(self.failures or self.refusals)

    @property
    def next_try(self) -> float | None:
        """When a retry is due, or None if none is."""
        return self.retry_at if self.troubled else None

    def allows_a_try(self, now: float) -> bool:
        return self.retry_at is not None and self.retry_at <= now

    def failed(self, now: float, longest: float = LONGEST_RETRY) -> "Backoff":
        """Return the state after a failure that may pass by itself."""
        failures = self.failures + 1
        return replace(self, failures=failures, retry_at=now + wait_after_failures(failures, longest))

    def refused(self, now: float) -> "Backoff":
        """Return the state after Discord has refused access."""
        refusals = self.refusals + 1
        retry_at = now + wait_after_refusals(refusals) if refusals < REFUSALS_TO_GIVE_UP else None
        return Backoff(refusals=refusals, retry_at=retry_at)

    def woken(self) -> "Backoff":
        """Allow a try at once, because something has changed that may have given access back."""
        return replace(self, retry_at=0)
