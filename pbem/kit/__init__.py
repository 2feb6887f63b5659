"""The seam between the host and its games: all that either knows of the other."""
