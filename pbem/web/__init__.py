"""The small site: public pages, each player's own under a secret link, and the game's routes."""
