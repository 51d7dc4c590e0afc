"""The real bot in simcord's Discord-like page, on loopback, with no token."""
