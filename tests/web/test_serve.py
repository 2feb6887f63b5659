"""`pbem serve` as a process, on loopback."""

import logging
import signal
import smtplib
import socket
import subprocess
import sys
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path

import pytest

from pbem.web.server import WebServer
from tests.servers import free_port, is_listening


@contextmanager
def serving(club):
    web_port, smtp_port = free_port(), free_port()
    command = [Path(sys.executable).with_name("pbem"), "--dir", club.directory, "serve"]
    command += ["--web-port", str(web_port), "--smtp-port", str(smtp_port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True) as server:
        try:
            assert any(f"http://127.0.0.1:{web_port}/" in line for line in server.stdout)
            yield server, web_port, smtp_port
        finally:
            server.kill()


def test_it_serves_pages_takes_mail_and_stops_cleanly(club):
    token = club.join("Ada").site_token
    with serving(club) as (server, web_port, smtp_port):
        with closing(HTTPConnection("127.0.0.1", web_port)) as browser:
            browser.request("GET", f"/p/{token}/0000/reports/ada.html")
            assert b"<h1>Ada</h1>" in browser.getresponse().read()
        with smtplib.SMTP("127.0.0.1", smtp_port, "localhost") as client:
            client.sendmail("ada@example.org", "host@example.org", "Subject: Hello\r\n\r\nDIG\r\n")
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


def test_waitress_passes_on_what_a_proxy_forwards(new_club):
    club = new_club("bloodwar", seats=2, size=(60, 60), trusted_proxy="127.0.0.1")
    link = f"/w/{club.join('Ada').public_token}"
    with serving(club) as (_, web_port, _), closing(HTTPConnection("127.0.0.1", web_port)) as proxy:
        for visitor in ("198.51.100.1", "198.51.100.2"):
            proxy.request("POST", link, headers={"X-Forwarded-For": visitor})
            assert b"has drunk your blood" in proxy.getresponse().read()


def test_what_waitress_logs_has_no_secret_link(club, caplog):
    with WebServer(club.host, "127.0.0.1", 0):
        logging.getLogger("waitress").error("Exception while serving %s", "/p/SECRET/0001/reports/ada.html")
    assert caplog.messages == ["Exception while serving /p/…/0001/reports/ada.html"]
