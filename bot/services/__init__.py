"""The bot's asynchronous core: the one path that changes a game, the job loop, and work on stored games."""
