"""Gold Rush: the smallest game that the host can run."""
