"""Reading, writing, fetching and sending mail. Nothing here knows a database or a game."""
