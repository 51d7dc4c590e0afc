"""A budget for each person's costly commands. Playing is always free."""

from bot.chat.controls import Cost

BUDGET = 60  # and one point comes back each second


class Cooldowns:
    def __init__(self) -> None:
        self._paid_off: dict[int, float] = {}  # when each person's budget will be whole again

    def refund(self, person: int, cost: int) -> None:
        if person in self._paid_off:
            self._paid_off[person] -= cost

    def spend(self, person: int, cost: Cost, now: float) -> float | None:
        """Take the cost. If the budget is short, take nothing, and give the time at which it will do."""
        if not cost:
            return None
        owed = self._paid_off.get(person, now)
        paid_off = (owed if now < owed <= now + BUDGET else now) + cost  # any later, and the clock has been set back
        if paid_off > now + BUDGET:
            return paid_off - BUDGET
        self._paid_off.pop(person, None)
        self._paid_off[person] = paid_off
        while self._paid_off[oldest := next(iter(self._paid_off))] <= now:
            del self._paid_off[oldest]
        return None


class OverBudget(Exception):
    """A person has done too many costly things at once."""

    def __init__(self, until: float) -> None:
        super().__init__(until)
        self.until = until  # when their budget will allow it
