"""The one rule by which every format rounds a number, and how the digits are written."""

import math
import re
from decimal import ROUND_HALF_UP, ROUND_UP, Context, Decimal
from fractions import Fraction
from functools import cache
from numbers import Integral

from workings import limits
from workings.formats.kinds import Number
from workings.languages import current
from workings.problems import Refusal
from workings.values import Estimate

MINUS = "−"
SUPERSCRIPT = str.maketrans(f"-{MINUS}0123456789", "⁻⁻⁰¹²³⁴⁵⁶⁷⁸⁹")
# This context is so wide that only the last step rounds, whatever context a site's code has set.
EXACT = Context(prec=5000, rounding=ROUND_HALF_UP)
# A float's first 12 digits agree between processors, and it always holds 15.
_STABLE_DIGITS, _FLOAT_DIGITS = 12, 15
_STABLE = f".{_STABLE_DIGITS}g"
# A float above this counts as 1, since thousands of shares of a whole may add up to no more.
_NOISY_ONE = 1 - 1e-13


class TooNoisy(Refusal):
    """An estimate is shown to more digits than its simulation supports."""


def as_decimal(number: Number, places: int = 0) -> Decimal:
    """The number, without the last-bit noise that could decide a tie at `places` decimals.

    A float is cut to 12 significant digits. It keeps more when many digits are shown, so that
    the cut never changes one of them.
    """
    if isinstance(number, Estimate):
        number = number.value
    if isinstance(number, Fraction):
        return EXACT.divide(Decimal(number.numerator), Decimal(number.denominator))
    if not isinstance(number, float):
        return Decimal(number)
    whole = Decimal(repr(number))
    shown = whole.adjusted() + 1 + places
    if shown >= _STABLE_DIGITS:
        return whole
    return Decimal(f"{number:.{min(max(shown + 6, _STABLE_DIGITS), _FLOAT_DIGITS)}g}")


def rounded(number: Number, places: int, scale: int = 0) -> Decimal:
    """The number times ten to the `scale`, rounded half away from zero."""
    exact = as_decimal(number, places + scale)
    limits.within(exact.adjusted(), limits.DIGITS, "too many digits in a number", "Use `sig`.")
    if isinstance(number, float | Estimate):
        _require_digits(exact, places + scale)
    return EXACT.quantize(EXACT.scaleb(exact, scale), step(places))


def _require_digits(exact: Decimal, places: int) -> None:
    """Refuse to pad with zeros a float that has used all its digits, such as 1/3."""
    held = len(exact.normalize(EXACT).as_tuple().digits)
    if held > _FLOAT_DIGITS and exact.adjusted() + 1 + places > max(held, _FLOAT_DIGITS + 2):
        raise Refusal(
            f"this float, {exact}, has fewer digits than would be shown.\n"
            "Show fewer, or compute it as an int, a Fraction or a Decimal."
        )


@cache
def step(places: int) -> Decimal:
    """What the last digit is worth, in a number with so many decimals."""
    return Decimal((0, (1,), -places))


def is_inner_probability(number: Number) -> bool:
    value = number.value if isinstance(number, Estimate) else number
    return 0 < value < (_NOISY_ONE if isinstance(value, float) else 1)


def require_precision(number: Number, last_digit: Decimal) -> None:
    """Refuse an estimate whose standard error is more than its last digit is worth."""
    if isinstance(number, Estimate) and as_decimal(number.se) > last_digit:
        raise TooNoisy(
            f"this estimate, {number.value:.6g} ± {number.se:.2g}, has a standard error larger "
            "than the last digit shown.\nShow fewer digits, simulate more runs, or show the "
            "error too, as in `pct(1, error=true)`."
        )


def checked_digits(name: str, digits: object, least: int = -limits.DECIMALS) -> int:
    is_whole = isinstance(digits, int | Integral) and not isinstance(digits, bool)
    if not is_whole or not least <= (count := int(digits)) <= limits.DECIMALS:  # type: ignore[call-overload]
        raise Refusal(
            f"`{name}` takes a whole number of digits from {least} to {limits.DECIMALS}, "
            f"not {digits!r}."
        )
    return int(count)


def sign_of(number: Decimal, plus: bool) -> str:
    return MINUS if number < 0 else "+" if plus and number > 0 else ""


def written(number: Decimal, sign: bool = False) -> str:
    """A rounded number with the current language's separators, and a true minus sign."""
    notation = current().notation
    whole, _, decimals = f"{number.copy_abs():f}".partition(".")
    last, earlier = notation.grouping
    if len(whole) > last:
        whole = re.sub(rf"\B(?=(?:\d{{{earlier}}})*\d{{{last}}}$)", notation.group, whole)
    return sign_of(number, sign) + whole + (notation.decimal + decimals if decimals else "")


def error_text(number: Number, places: int, scale: int, wanted: bool) -> str:
    """The "± error" after an estimate. Where that is not wanted, a large error is refused."""
    if not (wanted and isinstance(number, Estimate)):
        require_precision(number, step(places + scale))
        return ""
    # An error that would round to zero is rounded up instead.
    if not (error := rounded(number.se, places, scale)):
        error = EXACT.scaleb(as_decimal(number.se), scale).quantize(step(places), ROUND_UP, EXACT)
    return f" ± {written(error)}"


def fixed(
    number: Number, places: int, scale: int = 0, *, error: bool = False, sign: bool = False
) -> str:
    """Round a number and write it, with its error if it is an estimate and `error` is set."""
    return written(rounded(number, places, scale), sign) + error_text(number, places, scale, error)


def in_full(number: Number) -> str:
    """Every digit of a number, as a program reads it. A ratio has as many as a float would."""
    if isinstance(number, Estimate):
        number = number.value
    if isinstance(number, float):
        # Three times 0.28 is written 0.84, and not 0.8400000000000001.
        short = format(number, _STABLE)
        is_noise = abs(number) < 1e9 and math.isclose(float(short), number, rel_tol=1e-15)
        return short if is_noise else repr(float(number)).removesuffix(".0")
    if isinstance(number, int | Decimal):
        return str(Decimal(number))
    digits = max(17, as_decimal(number).adjusted() + 4)
    return str(Context(prec=digits).divide(number.numerator, Decimal(number.denominator)))


def in_short(number: Number, shown: str = "") -> str:
    """For a card: 12 significant digits, or all where the whole part or `shown` needs more."""
    value = number.value if isinstance(number, Estimate) else number
    if not isinstance(value, float):
        return str(value)
    if abs(value) >= 1e9 or len(re.sub(r"\D", "", shown).lstrip("0")) >= _STABLE_DIGITS:
        return in_full(value)
    return format(value, _STABLE)
