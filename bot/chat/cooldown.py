"""A budget for each person's costly commands. Playing is always free."""

from bot.chat.controls import Cost

BUDGET = 60  # points; one comes back each second


class Cooldowns:
    """The budgets of those who have spent lately. Each is kept as the time at which it will be full again."""

    def __init__(self) -> None:
        self._full_at: dict[int, float] = {}  # by person, least recent spender first

    def refund(self, person: int, cost: int) -> None:
        """Give back points that were spent on something that was not done."""
        if person in self._full_at:
            self._full_at[person] -= cost

    def spend(self, person: int, cost: Cost, now: float) -> float | None:
        """Take a cost from a budget and return None. If too little is left, take nothing and return when to retry."""
        if not cost:
            return None
        full_at = self._full_at.get(person, now)
        if not now < full_at <= now + BUDGET:  # it is full already, or the clock has been set back
            full_at = now
        full_at += cost
        if full_at > now + BUDGET:
            return full_at - BUDGET
        self._full_at.pop(person, None)  # so that the person moves to the end
        self._full_at[person] = full_at
        self._drop_full_budgets(now)
        return None

    def _drop_full_budgets(self, now: float) -> None:
        """Drop the oldest entries while their budgets are full, to bound the memory used."""
        while self._full_at:
            oldest = next(iter(self._full_at))
            if self._full_at[oldest] > now:
                break
            del self._full_at[oldest]


class OverBudget(Exception):
    """A person has done too many costly things at once."""

    def __init__(self, until: float) -> None:
        super().__init__(until)
        self.until = until  # when their budget will allow it
