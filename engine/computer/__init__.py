"""Computer players, the evaluator they share, and its training."""
