"""The rules around a game, as pure functions: seats, clocks, votes and results. Time is always passed in."""
