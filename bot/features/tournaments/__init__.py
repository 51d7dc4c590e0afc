"""Tournaments: signing up, rounds of ordinary games in threads, standings and a podium."""
