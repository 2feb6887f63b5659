"""The host: players, order sheets, the schedule and the turn cycle. It knows no game."""
