import asyncio

from bot.services.steps import in_steps


async def test_work_in_steps_lets_other_work_run_between_them(monkeypatch):
    monkeypatch.setattr("bot.services.steps.SLICE_SECONDS", -1)
    order = []

    def steps():
        asyncio.get_running_loop().call_soon(order.append, "other work")
        yield 1
        order.append("last step")
        yield 2

    assert await in_steps(steps()) == [1, 2]
    assert order == ["other work", "last step"]
