"""All SQL, written once for both SQLite and PostgreSQL, and the stored form of every value."""
