"""Standings: each person's results and rating, their stats, and the leaderboard."""
