"""Moderation: barring a person from a server's games and tournaments."""
