"""The site's three answers: a file, a redirection or a refusal.

Every link is relative, so the site works behind a proxy, under any name and path.
"""

from pathlib import Path

from flask import Response, abort, request, send_file

from pbem.base.i18n import Msg

_MEDIA_TYPES = {".html": "text/html", ".txt": "text/plain", ".json": "application/json"}


class Denied(Exception):
    """A refusal with a reason of its own, for the visitor to read."""

    def __init__(self, status: int, reason: Msg) -> None:
        super().__init__(status)
        self.status, self.reason = status, reason


def root() -> str:
    """The link from the requested page to the site's front."""
    return "../" * (request.path.count("/") - 1) or "./"


def redirect(relative: str) -> Response:
    return Response(status=302, headers={"Location": relative})


def archived(path: Path) -> Response:
    try:
        return send_file(path, _MEDIA_TYPES[path.suffix])
    except FileNotFoundError:
        abort(404)
