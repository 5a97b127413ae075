import pytest

from kletka.chomp import Divisors, Position
from kletka.errors import BadInputError, IllegalMoveError, LimitError


def test_144_is_the_bar_of_three_rows_of_five():
    divisors = Divisors.of(144)
    assert divisors.board == Position.rectangle(3, 5)
    assert [divisors.divisor(square) for square in divisors.board.bites()] == [
        *(1, 2, 4, 8, 16),
        *(3, 6, 12, 24, 48),
        *(9, 18, 36, 72, 144),
    ]


@pytest.mark.parametrize("number", [1, 7, 32, 360, 2310])
def test_a_bite_eats_exactly_the_multiples(number):
    divisors, every = Divisors.of(number), [d for d in range(1, number + 1) if number % d == 0]
    for named in every:
        left = divisors.board.after(divisors.square(named))
        assert sorted(map(divisors.divisor, left.bites())) == [d for d in every if d % named]


def test_two_primes_make_a_bar_however_large_they_are():
    small, large = 1_000_000_007, 2**89 - 1
    assert Divisors.of(small**9 * large**7).winning_moves() == [small**5 * large**4, small**8 * large**3]
    assert Divisors.of(2**299 * 9).board == Position.rectangle(3, 300)


@pytest.mark.parametrize(
    "text", ["10080", " 10 080", "10,080", "10\u202f080", "2^5*3^2*5*7", "2⁵·3²·35", "2**5 × 315"]
)
def test_a_number_is_read_however_it_is_typed(text):
    assert Divisors.parse(text).number == 10_080


@pytest.mark.parametrize("text", ["", "0", "-6", "1.5", "12,34", "six", "2^", "2^3^4"])
def test_a_bad_number_is_refused(text):
    with pytest.raises(BadInputError):
        Divisors.parse(text)


@pytest.mark.parametrize(
    "text", ["9" * 5000, "9^999999999999", "10^4000", str((2**89 - 1) * (2**107 - 1))], ids=len
)
def test_a_number_too_long_or_too_hard_to_factor_is_refused(text):
    with pytest.raises(LimitError):
        Divisors.parse(text)


def test_a_long_divisor_is_spelt_as_powers_and_reads_back():
    divisors = Divisors.of(2**40 * 9)
    assert [divisors.spell((2, 3)), divisors.spell((2, 31)), divisors.brief] == ["12", "2³⁰·3", "2⁴⁰·3²"]
    assert Divisors.parse(divisors.brief) == divisors


def test_only_a_divisor_can_be_named():
    with pytest.raises(IllegalMoveError):
        Divisors.of(144).square(5)
