"""All SQL, written once for both SQLite and PostgreSQL. It knows rows, and nothing of the game."""
