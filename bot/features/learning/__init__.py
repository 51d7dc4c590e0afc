"""Ways to get better: reviews of one's own games, and the daily puzzle."""
