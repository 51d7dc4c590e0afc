"""The daily puzzle, its streaks, and each server's daily post."""
