"""Seasons: the points that a server's tournaments add up to, until an admin closes the season."""
