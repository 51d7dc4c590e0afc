"""How a message gets out: as an answer or unasked, and whatever Discord does."""
