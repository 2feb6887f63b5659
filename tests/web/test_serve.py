"""`pbem serve` as a process, on loopback."""

import logging
import signal
import smtplib
import socket
import subprocess
import sys
from http.client import HTTPConnection
from pathlib import Path

import pytest

from pbem.web.server import WebServer
from tests.servers import free_port, is_listening


def test_it_serves_pages_takes_mail_and_stops_cleanly(club):
    token, web_port, smtp_port = club.join("Ada").site_token, free_port(), free_port()
    command = [Path(sys.executable).with_name("pbem"), "--dir", club.directory, "serve"]
    ports = ["--web-port", str(web_port), "--smtp-port", str(smtp_port)]
    with subprocess.Popen(
        [*command, *ports], stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    ) as server:
        try:
            assert any(f"http://127.0.0.1:{web_port}/" in line for line in server.stdout)
            browser = HTTPConnection("127.0.0.1", web_port)
            browser.request("GET", f"/p/{token}/0000/reports/ada.html")
            assert b"<h1>Ada</h1>" in browser.getresponse().read()
            browser.close()
            with smtplib.SMTP("127.0.0.1", smtp_port, "localhost") as client:
                client.sendmail("ada@example.org", "host@example.org", "Subject: Hello\r\n\r\nDIG\r\n")
        finally:
            server.send_signal(signal.SIGTERM)
        assert (server.stdout.read(), server.wait()) == ("Stopped.\n", 0)

    assert len(list((club.directory / "mail/inbox/new").iterdir())) == 1
    assert token not in "".join(log.read_text() for log in club.directory.glob("*.log"))


@pytest.mark.parametrize(("taken", "free"), [("--web-port", "--smtp-port"), ("--smtp-port", "--web-port")])
def test_a_taken_port_is_named_and_the_other_is_let_go(club, taken, free):
    other = free_port()
    with socket.create_server(("127.0.0.1", 0)) as occupant:
        port = occupant.getsockname()[1]
        said = club.pbem("serve", taken, port, free, other, status=1).output

    assert f"127.0.0.1:{port}" in said
    assert f"choose another {taken}" in said
    assert not is_listening(other)


def test_what_waitress_logs_has_no_secret_link(club, caplog):
    with WebServer(club.host, "127.0.0.1", 0):
        logging.getLogger("waitress").error("Exception while serving %s", "/p/SECRET/0001/reports/ada.html")
    assert caplog.messages == ["Exception while serving /p/…/0001/reports/ada.html"]
