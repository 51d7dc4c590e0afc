"""The game's Discord side: taking interactions, handling them, and building and delivering messages."""
