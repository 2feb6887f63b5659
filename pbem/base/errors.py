"""Expected failures. Each is shown as one sentence, never as a traceback."""

from pbem.base.i18n import Msg, translator


class PbemError(Exception):
    """Something the game master must put right; the message says what."""

    exit_status = 1


class WrongUsage(PbemError):
    exit_status = 2


class TryLater(PbemError):
    """A passing trouble, such as a mail server that is away or a lock that is held."""

    exit_status = 75


class Refusal(PbemError):
    """The rules say no. The reason can be told to a player, in that player's language."""

    def __init__(self, reason: Msg) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return translator("en")(self.reason)
