from getaway.core.recent import REMEMBERED, once_for_each


def test_a_result_is_kept_for_the_very_same_object_and_only_for_a_while():
    calls = []
    total = once_for_each(lambda numbers: calls.append(numbers) or sum(numbers))
    first = [1, 2]
    assert (total(first), total(first), len(calls)) == (3, 3, 1)
    assert (total([1, 2]), len(calls)) == (3, 2)
    for number in range(REMEMBERED):
        total([number])
    calls.clear()
    assert (total(first), calls) == (3, [first])
