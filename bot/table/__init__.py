"""Seats, pace and deadlines, and the one path that changes a game."""
