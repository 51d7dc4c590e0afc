"""The rules of the club as pure functions: seats, clocks, votes and results. Time is always passed in."""
