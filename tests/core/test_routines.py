import gc

import numba
import numpy as np
import pytest

from getaway.core.routines import LEAN, routine


@routine
def halves(number):
    return number // 2, number / 2


@routine(fastmath=True)
def add_halves(number, totals):
    whole, exact = halves(number)
    totals[0] += whole + exact


@numba.njit(**LEAN)
def add_all(totals):
    add_halves(5, totals)
    add_halves(0.5, totals)


def test_routines_call_each_other_with_any_types_and_leave_the_collector_on():
    totals = np.zeros(1)
    add_all(totals)
    assert totals[0] == 2 + 2.5 + 0 + 0.25
    assert gc.isenabled()


def test_a_routine_that_cannot_be_compiled_says_why():
    @routine
    def broken(number):
        return number.colour

    with pytest.raises(numba.TypingError, match="colour"):
        numba.njit(lambda: broken(1))()
    assert gc.isenabled()
