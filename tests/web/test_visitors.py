import pytest

from pbem.web.visitors import visitor_of


@pytest.mark.parametrize(
    ("peer", "forwarded_for", "trusted_proxy", "visitor"),
    [
        ("192.0.2.1", "", None, "192.0.2.1"),
        ("192.0.2.1", "198.51.100.7", None, "192.0.2.1"),
        ("192.0.2.1", "198.51.100.7", "127.0.0.1", "192.0.2.1"),
        ("127.0.0.1", "198.51.100.7", "127.0.0.1", "198.51.100.7"),
        ("127.0.0.1", "203.0.113.9, 198.51.100.7", "127.0.0.1", "198.51.100.7"),
        ("10.0.0.2", "203.0.113.9, 198.51.100.7:4711, 10.0.0.9", "10.0.0.0/8", "198.51.100.7"),
        ("127.0.0.1", "203.0.113.9, unknown", "127.0.0.1", "127.0.0.1"),
        ("127.0.0.1", "", "127.0.0.1", "127.0.0.1"),
        ("::ffff:127.0.0.1", "[2001:db8:1:2::9]:443", "127.0.0.1", "2001:db8:1:2::/64"),
        ("2001:db8:1:2:aaaa:bbbb:cccc:dddd", "198.51.100.7", "127.0.0.1", "2001:db8:1:2::/64"),
        ("::ffff:192.0.2.1", "", None, "192.0.2.1"),
    ],
)
def test_a_forwarded_address_counts_only_from_the_trusted_proxy(peer, forwarded_for, trusted_proxy, visitor):
    assert visitor_of(peer, forwarded_for, trusted_proxy) == visitor
