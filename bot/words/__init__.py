"""The bot's texts, in every language. Each function takes plain values and returns Markdown."""
