import decimal
import pickle
from datetime import date, datetime, timedelta
from decimal import Decimal
from fractions import Fraction
from math import floor, inf

import numpy as np
import pandas as pd
import pytest
import sympy
from babel.numbers import format_compact_decimal, format_currency, format_decimal, format_percent
from hypothesis import given, settings
from hypothesis import strategies as st

from workings import Estimate
from workings.formats.amounts import num, pct
from workings.formats.claims import quoted
from workings.formats.numbers import TooNoisy
from workings.formats.raw import as_raw
from workings.formats.registry import bare, read_format, reading
from workings.languages import speaking
from workings.problems import Refusal

DAY = date(2027, 3, 4)


@pytest.mark.parametrize(
    ("value", "format", "text"),
    [
        (0.280163, "pct", "28%"),
        (0.280163, "pct(1)", "28.0%"),
        (0.285, "pct", "29%"),
        (0.23, "pct(sign=true)", "+23%"),
        (-0.00001, "pct", "0%"),
        (0.0004, "pct(1)", "<0.1%"),
        (0.9996, "pct(1)", ">99.9%"),
        (0.003, "pct", "<1%"),
        (1 - 1e-12, "pct", ">99%"),
        (sum([1 / 300] * 300), "pct(1)", "100.0%"),
        (0.004, "pct(sign=true)", "0%"),
        (-0.004, "pct(sign=true)", "0%"),
        (0.996, "pct(sign=true)", "+100%"),
        (0, "pct", "0%"),
        (1.0, "pct", "100%"),
        (2.675, "num(2)", "2.68"),
        (-2.5, "num", "−3"),
        (-0.001, "num(2)", "0.00"),
        (31234, "num", "31,234"),
        (31250, "num(-2)", "31,300"),
        (10**30 + 1, "num", "1,000,000,000,000,000,000,000,000,000,001"),
        (np.float32(0.145), "num(2)", "0.15"),
        (Fraction(1, 8), "num(2)", "0.13"),
        (31234, "sig(3)", "31,200"),
        (0.00047, "sig(3)", "0.000470"),
        (9.996, "sig(3)", "10.0"),
        (0, "sig(2)", "0.0"),
        (1.234e-15, "sig(2)", "1.2 × 10⁻¹⁵"),
        (Estimate(0.281, 0.003), "pct", "28%"),
        (Estimate(0.281, 0.003), "pct(1, error=true)", "28.1% ± 0.3"),
        (Estimate(84.1, 0.01), "num(error=true)", "84 ± 1"),
        (np.int64(-7), "", "−7"),
        (9876543210987654.0, "num", "9,876,543,210,987,654"),
        (27182818284590.75, "num(2)", "27,182,818,284,590.75"),
        (123456789.12496, "num(2)", "123,456,789.12"),
        (1.41421356237309, "sig(15)", "1.41421356237309"),
        (6.022e23, "num", "602,200,000,000,000,000,000,000"),
        (np.float32(2**27), "num", "134,217,728"),
        (Decimal("0.125"), "pct", "13%"),
        (sympy.Rational(1, 8), "num(2)", "0.13"),
        (sympy.Float(2.675), "num(2)", "2.68"),
        (sympy.pi, "num(20)", "3.14159265358979323846"),
        (sympy.Integer(3), "", "3"),
        (0.0312, "pvalue", "p = 0.031"),
        (0.0009, "pvalue", "p < 0.001"),
        (0.001, "pvalue", "p = 0.001"),
        (0.9996, "pvalue", "p > 0.999"),
        (1 + 2e-16, "pvalue(2)", "p = 1.00"),
        (0.0004, "pvalue(label=false)", "< 0.001"),
        ((0.021, 0.058), "interval('pct(1)')", "2.1% to 5.8%"),
        (np.array([-1.25, inf]), "interval('num(1)')", "−1.3 to ∞"),
        ((1, sympy.oo), "interval", "1 to ∞"),
        (pd.Series([3, 5], index=["a", "b"]), "interval", "3 to 5"),
        ([DAY, date(2027, 4, 1)], "interval('date')", "4 March 2027 to 1 April 2027"),
        (-1080607.5, "money('GBP')", "−£1,080,607.50"),
        (-1080607.5, "money('GBP', 0)", "−£1,080,608"),
        (2.5, "money('JPY', sign=true)", "+¥3"),
        (-0.001, "money('USD')", "$0.00"),
        (450, "money('CHF')", "CHF\xa0450.00"),
        (2_450_000, "money('EUR', compact=true)", "€2.5 million"),
        (1234567, "compact", "1.2 million"),
        (999_950, "compact", "1 million"),
        (-2e9, "compact(2)", "−2.00 billion"),
        (999, "compact", "999"),
        (21, "ordinal", "21st"),
        (1112, "ordinal", "1,112th"),
        (3, "ordinal(words=true)", "third"),
        (7.0, "words", "seven"),
        (Estimate(6.5, 0.2), "words", "seven"),
        (3, "plural('test')", "3 tests"),
        (1, "plural('test')", "1 test"),
        (1, "plural('day', digits=1)", "1.0 days"),
        (1200, "plural('cow', 'cattle')", "1,200 cattle"),
        (0.005, "points(1)", "0.5 percentage points"),
        (-0.005, "points", "−1 percentage point"),
        (12.35, "unit('ms', 1)", "12.4 ms"),
        (Estimate(12.34, 0.31), "unit('ms', 1, error=true)", "12.3 ± 0.3 ms"),
        (Estimate(-0.5123, 0.0312), "coefficient", "−0.512 (0.031)"),
        (DAY, "date", "4 March 2027"),
        ("2027-03-04", "date('MMMM y')", "March 2027"),
        (np.datetime64("2027-03-04T23:30", "ns"), "date('d MMM, HH:mm')", "4 Mar, 23:30"),
        (pd.Timestamp("2027-03-04 23:30-08:00"), "date", "4 March 2027"),
        (timedelta(16), "duration", "16 days"),
        (timedelta(2.5), "duration", "3 days"),
        (pd.Timedelta(hours=36), "duration", "36 hours"),
        (np.timedelta64(1, "h"), "duration", "1 hour"),
        (np.timedelta64(5000, "ns"), "duration", "5 microseconds"),
        (timedelta(-10), "duration('weeks', 1)", "−1.4 weeks"),
        (18, "duration('month')", "18 months"),
    ],
)
def test_english(value, format, text):
    assert read_format(format)(value) == text
    assert reading(pickle.loads(pickle.dumps(as_raw(value, text))), format) == text


def test_a_sites_own_decimal_context_changes_nothing():
    with decimal.localcontext(prec=2, rounding=decimal.ROUND_DOWN):
        assert (pct(0.99996, 2), num(1234.565, 2)) == (">99.99%", "1,234.57")
        assert read_format("duration")(timedelta(12345)) == "12,345 days"
        assert read_format("ordinal")(12341) == "12,341st"


@pytest.mark.parametrize(
    ("value", "advice"),
    [
        (0.5, "| pct"),
        (None, "return"),
        (float("nan"), "NaN"),
        (float("inf"), "infinity"),
        (np.arange(3), "array"),
        (len, "Add `()`"),
        (True, "says"),
        (Estimate(1, 0.1), "| num"),
        (object(), "object"),
        (DAY, "| date"),
        (timedelta(1), "| duration"),
        (sympy.Symbol("x"), "maths"),
    ],
)
def test_a_value_with_no_filter_says_what_to_write(value, advice):
    with pytest.raises(Refusal) as refusal:
        bare(value)
    assert advice in str(refusal.value)


def test_an_estimate_is_not_shown_past_its_precision():
    for show in (lambda e: pct(e, 1), lambda e: quoted(e, "28.1%")):
        with pytest.raises(TooNoisy):
            show(Estimate(0.281, 0.0011))
        assert show(Estimate(0.281, 0.001)) == "28.1%"


@pytest.mark.parametrize(
    ("value", "format", "texts"),
    [
        (-1234.5, "num(1)", ["−1.234,5", "−1 234,5", "−1.234,5"]),
        (0.0004, "pct(1)", ["<0,1 %"] * 3),
        ((0.5, 2), "interval('num(1)')", ["0,5 bis 2,0", "0,5 à 2,0", "0,5 a 2,0"]),
        (-5, "money('EUR')", ["−5,00 €"] * 3),
        (1.2e9, "compact", ["1,2 Milliarden", "1,2 milliard", "1,2 mil millones"]),
        (1, "ordinal", ["1.", "1er", "1.º"]),
        (21, "words", ["einundzwanzig", "vingt-et-un", "veintiuno"]),
        (0, "plural('a', 'b')", ["0 b", "0 a", "0 b"]),
        (0.01, "points", ["1 Prozentpunkt", "1 point de pourcentage", "1 punto porcentual"]),
        (DAY, "date", ["4. März 2027", "4 mars 2027", "4 de marzo de 2027"]),
        (timedelta(16), "duration", ["16 Tage", "16 jours", "16 días"]),
    ],
)
def test_german_french_and_spanish(value, format, texts):
    for code, text in zip(("de", "fr", "es"), texts, strict=True):
        with speaking(code):
            assert " ".join(read_format(format)(value).split()) == text


@pytest.mark.parametrize(
    ("code", "nouns"),
    [
        ("en", "day/days study/studies batch/batches epoch/epochs analysis/analyses human/humans"),
        ("en", "person/people child/children series/series half/halves matrix/matrices CPU/CPUs"),
        ("fr", "test/tests signal/signaux niveau/niveaux prix/prix travail/travaux"),
        ("es", "prueba/pruebas sesión/sesiones vez/veces error/errores mes/meses"),
    ],
)
def test_plurals_by_rule(code, nouns):
    with speaking(code):
        for one, many in (pair.split("/") for pair in nouns.split()):
            assert read_format(f"plural({one!r})")(2) == f"2 {many}"


@pytest.mark.parametrize(
    ("value", "format", "cause"),
    [
        (1 / 3, "num(20)", "fewer digits"),
        (1.2, "pvalue", "between 0 and 1"),
        (-1e-9, "pvalue", "between 0 and 1"),
        ((2, 1), "interval", "reversed"),
        ((0.1, 0.2), "interval", "need a format"),
        ((1, 2, 3), "interval", "no pair"),
        ((0.1, float("nan")), "interval('num')", "NaN"),
        (1, "money('POUND')", "no currency"),
        (2.5, "ordinal", "whole number"),
        (2.5, "plural('test')", "digits=1"),
        (2, "plural('degree of freedom')", "Give it too"),
        (1, "unit(2)", "symbol first"),
        ("04/03/2027", "date", "cannot read"),
        (20270304, "date", "date is needed"),
        (pd.NaT, "date", "missing"),
        (DAY, "date('%d %B')", "cannot use the style"),
        (datetime(2027, 3, 4), "date('YYYY-MM-DD')", "cannot use the style"),
        (16, "duration", "what it counts"),
        (timedelta(90), "duration('months')", "differ in length"),
        (np.timedelta64(500, "ns"), "duration", "nanoseconds"),
        (pd.Timedelta(1500), "duration", "nanoseconds"),
        (sympy.I, "num", "no real value"),
        (sympy.oo, "num", "infinity"),
        (1, "mony('GBP')", "Did you mean `money`"),
    ],
)
def test_bad_input_is_refused(value, format, cause):
    with pytest.raises(Refusal, match=cause):
        read_format(format)(value)


@pytest.mark.parametrize(
    "format",
    [
        *("pvalue", "points", "money('GBP')", "compact", "unit('ms')", "duration('days')"),
        *("words", "ordinal", "plural('test')"),
    ],
)
def test_every_format_respects_an_error(format):
    assert read_format(format)(Estimate(1, 1e-4)) == read_format(format)(1)
    with pytest.raises(TooNoisy):
        read_format(format)(Estimate(1, 1.5))


@settings(derandomize=True, max_examples=150)
@given(st.integers(-(10**15) + 1, 10**15 - 1), st.integers(0, 8), st.integers(0, 8))
def test_a_float_rounds_as_the_digits_that_were_typed(digits, typed, shown):
    exact = Fraction(digits, 10**typed)
    text = num(float(exact), shown).replace(",", "").replace("−", "-")
    error = abs(Fraction(text)) - Fraction(
        floor(abs(exact) * 10**shown + Fraction(1, 2)), 10**shown
    )
    # Only what lies within a float's noise of a half may round the other way.
    to_half = abs(abs(exact) * 10**shown % 1 - Fraction(1, 2)) / 10**shown
    assert not error or 0 < to_half < abs(exact) / 10**11


@settings(derandomize=True, max_examples=100)
@given(st.integers(2000, 10**13), st.sampled_from(["en", "de", "fr", "es", "hi", "tr", "ja"]))
def test_numbers_read_as_babel_writes_them(count, code):
    # The last digit keeps clear of halves, which Babel rounds to even.
    value = count + Decimal("0.123")
    with speaking(code):
        assert num(value, 3) == format_decimal(value, locale=code)
        assert pct(value) == format_percent(value, locale=code)
        assert read_format("money('EUR')")(value) == format_currency(value, "EUR", locale=code)
        if code in ("en", "de", "fr", "es"):
            expected = format_compact_decimal(
                value, format_type="long", locale=code, fraction_digits=1
            )
            assert read_format("compact")(value) == expected
