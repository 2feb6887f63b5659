"""Mails that are answered in one transaction count for each other, though their rows wait to be written."""

from pbem.host.outbox import mail_queue
from tests.host.conftest import reply_to


def test_the_limit_of_answers_holds_within_a_batch_and_for_each_player(office, monkeypatch):
    monkeypatch.setattr(mail_queue, "ANSWERS_TO_A_PLAYER", 3)
    ada, bruno = office.welcome("Ada"), office.welcome("Bruno")

    answers = office.exchange(*(reply_to(ada, f"DIG\n# {each}") for each in range(6)), reply_to(bruno, "DIG"))

    assert sorted(mail["To"].addresses[0].username for mail in answers) == ["ada", "ada", "ada", "bruno"]
