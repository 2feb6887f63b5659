from collections import Counter

from pbem.base.dice import Dice


def test_the_rolls_are_pinned_since_stored_turns_replay_from_them():
    dice = Dice(1, 24, "combat")
    assert ([dice.d(100) for _ in range(4)], dice.block(4).hex()) == ([90, 65, 6, 67], "683d2dad")


def test_each_seed_and_purpose_has_a_stream_of_its_own():
    purposes = [(1, 1, 11), (1, 11, 1), (1, "1", 11), (2, 1, 11)]
    assert len({Dice(*purpose).fraction() for purpose in purposes}) == len(purposes)


def test_a_shuffle_favours_no_order():
    dice, orders = Dice(1), Counter()
    for _ in range(6000):
        items = [1, 2, 3]
        dice.shuffle(items)
        orders[tuple(items)] += 1
    assert len(orders) == 6
    assert all(900 < count < 1100 for count in orders.values())
