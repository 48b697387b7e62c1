"""The table of one fitted statsmodels model, or of several side by side."""

import math
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from workings.formats import registry
from workings.formats.amounts import pct
from workings.formats.numbers import checked_digits
from workings.formats.raw import Raw
from workings.languages import say
from workings.present.tables.data import TableData
from workings.problems import Refusal, nearest
from workings.values import Estimate

_FEWEST_DIGITS, _MOST_DIGITS = 3, 12
# The label of a row, and the value and format of each of its cells. None leaves a cell blank.
_Row = tuple[str, list[tuple[Raw, str] | None]]


class _Term(NamedTuple):
    estimate: float
    # The rest are None for the variance of a random effect, which its model does not test.
    se: float | None = None
    statistic: float | None = None
    p_value: float | None = None
    interval: tuple[float, float] | None = None


def regression_data(fits: object, labels: object, digits: int | None, alpha: float) -> TableData:
    if not (isinstance(alpha, float) and 0 < alpha < 1):
        raise Refusal(f"`alpha` lies between 0 and 1, as 0.05 does for 95%, but this is {alpha!r}.")
    models = dict(fits) if isinstance(fits, Mapping) else {"": fits}
    if not models:
        raise Refusal("this dict holds no models.")
    terms = [_terms(fit, alpha) for fit in models.values()]
    names = _labelled([name for some in terms for name in some], {} if labels is None else labels)
    if digits is None:
        # Every standard error keeps two significant digits.
        least = min((term.se for some in terms for term in some.values() if term.se), default=1)
        digits = min(max(_FEWEST_DIGITS, 1 - math.floor(math.log10(least))), _MOST_DIGITS)
    digits = checked_digits("regression", digits)
    summaries = [dict(_summary(fit)) for fit in models.values()]
    if isinstance(fits, Mapping):
        headings = {str(name): name if isinstance(name, str) else str(name) for name in models}
        formats = dict.fromkeys(headings, f"coefficient({digits})")
        rows = [[_with_error(some.get(name)) for some in terms] for name in names]
    else:
        headings, formats = _columns_of_one(fits, digits, alpha)
        rows = [list(term) for term in terms[0].values()]
    body: list[_Row] = [
        (label, [None if c is None else (c, f) for c, f in zip(row, formats.values(), strict=True)])
        for label, row in zip(names.values(), rows, strict=True)
    ]
    blanks = [None] * (len(headings) - len(models))
    facts = dict.fromkeys(label for summary in summaries for label in summary)
    body += [(label, [*(summary.get(label) for summary in summaries), *blanks]) for label in facts]
    return TableData(
        ["", *headings],
        [say("Term"), *headings.values()],
        formats,
        [[label, *(cell and cell[0] for cell in cells)] for label, cells in body],
        [[label, *map(_text, cells)] for label, cells in body],
        summary_rows=len(facts),
    )


def _text(cell: tuple[Raw, str] | None) -> str:
    return registry.read_format(cell[1])(cell[0]) if cell else ""


def _with_error(term: _Term | None) -> Raw:
    if term is None:
        return None
    return term.estimate if term.se is None else Estimate(term.estimate, term.se)


def _columns_of_one(fit: Any, digits: int, alpha: float) -> tuple[dict[str, str], dict[str, str]]:
    """The heading and the format of each column, in the order of a term's fields."""
    places = len(f"{100 - 100 * alpha:.6g}".partition(".")[2])
    statistic = "t" if getattr(fit, "use_t", False) else "z"
    columns = {
        "estimate": (say("Estimate"), f"num({digits})"),
        "se": (say("Standard error"), f"num({digits})"),
        statistic: (statistic, "num(2)"),
        "p": ("p", registry.for_cells("pvalue")),
        f"interval at {alpha}": (
            say("{level} interval", level=pct(1 - alpha, places)),
            f"interval('num({digits})')",
        ),
    }
    return {k: v[0] for k, v in columns.items()}, {k: v[1] for k, v in columns.items()}


def _labelled(terms: list[str], labels: object) -> dict[str, str]:
    if not isinstance(labels, Mapping) or not all(isinstance(v, str) for v in labels.values()):
        raise Refusal('`labels` gives text for each term, as in `{"x1": "Price"}`.')
    for name in labels.keys() - set(terms):
        hint = nearest(str(name), terms) or f" They are {', '.join(dict.fromkeys(terms))}."
        raise Refusal(f'`labels` names "{name}", which is not one of the terms.{hint}')
    return {name: labels.get(name, name) for name in terms}


def _terms(fit: Any, alpha: float) -> dict[str, _Term]:
    import numpy as np

    try:
        parts = [fit.params, fit.bse, fit.tvalues, fit.pvalues]
        intervals = np.asarray(fit.conf_int(alpha=alpha), float).reshape(-1, 2).tolist()
        names = _names(fit)
    except (AttributeError, NotImplementedError, ValueError):
        remedy = "Call `.fit()`." if hasattr(fit, "fit") else "Show other results with `table`."
        raise Refusal(
            "`regression` takes a statsmodels result with standard errors and intervals, or a "
            f"dict of them, but this is a {type(fit).__name__}.\n{remedy}"
        ) from None
    # A model of several outcomes has a column of terms for each.
    rows = zip(*(np.asarray(part, float).ravel("F").tolist() for part in parts), strict=True)
    terms = [
        _Term(estimate, se, statistic, p_value, (low, high))
        for (estimate, se, statistic, p_value), (low, high) in zip(rows, intervals, strict=True)
    ]
    for index in range(len(getattr(fit, "fe_params", terms)), len(terms)):
        # A mixed model holds its variances relative to its scale.
        terms[index] = _Term(float(terms[index].estimate * fit.scale))
    if len(set(names)) != len(terms):
        raise Refusal("the terms of this model do not each have a name of their own.")
    for name, term in zip(names, terms, strict=True):
        if not all(map(math.isfinite, (term.estimate, term.se or 0, term.statistic or 0))):
            raise Refusal(
                f'the term "{name}" has no finite estimate and standard error.\n'
                "The fit may not have converged, or its terms may be collinear."
            )
    return dict(zip(names, terms, strict=True))


def _names(fit: Any) -> list[str]:
    model, params = fit.model, fit.params
    if hasattr(params, "index"):
        names = list(map(str, params.index))
    else:
        known = (getattr(fit, "param_names", None), model.data.param_names, model.exog_names)
        names = next((list(some) for some in known if some and len(some) == len(params)), [])
    if params.ndim == 1:
        return names
    # The first outcome is the base, which has no terms.
    if hasattr(params, "index"):
        outcomes = fit.conf_int().index.unique(0)
    else:
        observed = model.data.orig_endog
        outcomes = (sorted(set(observed)) if observed.ndim == 1 else range(model.J))[1:]
    return [f"{outcome}: {name}" for outcome in outcomes for name in names]


def _summary(fit: Any) -> Iterator[tuple[str, tuple[Raw, str]]]:
    """The rows under the terms: those of the model's facts that it has."""
    if isinstance(outcome := getattr(fit.model, "endog_names", None), str):
        yield say("Outcome"), (outcome, "")
    count = getattr(fit, "nobs", None)
    yield say("Observations"), (int(len(fit.model.endog) if count is None else count), "num")
    # Without an intercept, statsmodels measures R² from zero and not from the mean.
    centred = getattr(fit.model, "k_constant", True)
    for name, label in (
        ("rsquared", "R²" if centred else say("Uncentred R²")),
        ("rsquared_adj", say("Adjusted R²") if centred else say("Adjusted uncentred R²")),
        ("prsquared", say("Pseudo R²")),
    ):
        if isinstance(value := getattr(fit, name, None), float) and math.isfinite(value):
            yield label, (float(value), "num(3)")
    if hasattr(fit, "fe_params"):
        yield say("Residual variance"), (float(fit.scale), "sig(4)")
    if (covariance := getattr(fit, "cov_type", "nonrobust")) != "nonrobust":
        yield say("Covariance"), (str(covariance), "")
