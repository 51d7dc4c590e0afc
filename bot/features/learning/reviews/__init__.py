"""Reviews: a person tries their costliest choices again."""
