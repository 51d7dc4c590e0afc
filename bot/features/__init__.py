"""The features that are built on the game, one to a folder. `bot/app.py` lists the ones that the bot runs."""
