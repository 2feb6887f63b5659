"""Turns what a game presents into mails and archive pages. It knows no database and no game."""
