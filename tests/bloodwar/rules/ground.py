"""Places that the scenarios share."""

ARENA = (50, 62)
"""Open country on the default table, more than 25 km from every city."""
