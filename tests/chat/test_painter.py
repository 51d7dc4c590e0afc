import asyncio

from bot.chat.delivery.painter import Painter


async def test_work_in_steps_lets_other_work_run_between_them(monkeypatch):
    monkeypatch.setattr("bot.chat.delivery.painter.SLICE_SECONDS", -1)
    order = []

    def steps():
        asyncio.get_running_loop().call_soon(order.append, "other work")
        yield None
        order.append("last step")
        yield "result"

    assert await Painter().in_steps(steps()) == "result"
    assert order == ["other work", "last step"]


async def test_a_step_that_fails_gives_no_result_and_is_logged(caplog):
    assert await Painter().in_steps(1 / n for n in [0]) is None
    assert "ZeroDivisionError" in caplog.text
