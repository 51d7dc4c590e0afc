"""All that waits: the one path that changes a game, the loop, and what is worked out from stored games."""
