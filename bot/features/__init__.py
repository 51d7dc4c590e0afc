"""What is built on the game, each in a folder of its own. `bot/app.py` lists those that the bot has."""
