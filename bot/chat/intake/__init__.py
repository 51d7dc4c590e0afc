"""How an interaction comes in: the commands and controls, and the limits on them."""
