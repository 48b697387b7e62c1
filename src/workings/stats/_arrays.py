"""Read a user's numbers into arrays, and answer one number with one number."""

from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from workings.stats._checks import finite, refuse

Floats = NDArray[np.float64]
Integers = NDArray[np.int64]
Numbers = TypeVar("Numbers", float, NDArray[Any])


def _array(name: str, value: object) -> NDArray[Any]:
    try:
        return np.asanyarray(value)
    except ValueError:
        refuse(name, value, "must have rows of equal length")


def within(name: str, array: NDArray[Any], *, whole: bool = False, **limits: Any) -> Floats:
    """The array as floats, if all of it keeps to the `limits` of `finite`."""
    for end in (array.min(), array.max()):
        finite(name, end, **limits)
    if whole and (fractional := array != np.floor(array)).any():
        refuse(name, array[fractional][0], "must be a whole number")
    return array.astype(float, copy=False)


def numbers(name: str, value: ArrayLike, **rules: Any) -> Floats:
    """A parameter that is one number or an array of them, checked by `within`."""
    array = np.array(_array(name, value))
    if array.dtype.kind not in "iuf" or array.size == 0:
        refuse(name, value, "must be a number, or an array of at least one number")
    return within(name, array, **rules)


def scalar_or_array(result: ArrayLike, like: Numbers) -> Numbers:
    """A plain Python number for a single value, else the array. `like` gives its type."""
    array: Any = np.asarray(result)
    answer: Numbers = array if array.ndim else array.item()
    return answer


def quiet_exp(logs: ArrayLike) -> Floats:
    """The exponential, where overflow means overwhelming evidence and merits no warning."""
    with np.errstate(over="ignore"):
        return np.asarray(np.exp(logs))


def first_index(marks: NDArray[np.bool_]) -> int | None:
    """The position of the first mark, counting from 1, if there is one."""
    return int(marks.argmax()) + 1 if marks.any() else None


def measurements(name: str, values: object, *, missing: bool = False) -> Floats:
    """Data in any shape, all finite; with `missing`, None and masked entries pass as NaN."""
    raw = _array(name, values)
    try:
        if raw.dtype == object and hasattr(values, "isna"):  # NumPy cannot read pandas' NA.
            raw = np.where(values.isna(), np.nan, raw)
        if raw.dtype.kind in "mMc":
            raise TypeError
        array = np.ma.filled(raw.astype(float, copy=False), np.nan)
    except (TypeError, ValueError, OverflowError):
        refuse(name, values, "must hold only numbers; convert or leave out text and dates")
    wrong = np.isinf(array) if missing else ~np.isfinite(array)
    if wrong.any():
        where = int(wrong.argmax())
        refuse(
            f"{name}[{where}]" if array.ndim else name, array.flat[where], "must be a finite number"
        )
    return np.asarray(array)


def sample(name: str, values: object, *, least: int = 2, missing: bool = False) -> Floats:
    """A flat list of at least `least` numbers."""
    array = measurements(name, values, missing=missing)
    if array.ndim != 1 or array.size < least:
        refuse(name, values, f"must be a flat list of numbers, at least {least} long")
    return array


def sequence(name: str, values: object, **rules: Any) -> Floats:
    """A flat list of at least one number, checked by `within`."""
    array = sample(name, values, least=1)
    return within(name, array, **rules) if rules else array
