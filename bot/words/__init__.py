"""Everything the bot says, in every language. Values in, Markdown out."""
