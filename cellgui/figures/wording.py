"""The words that the titles of comparisons share."""

import pandas as pd

from .colours import shortened


def p_value(p: float) -> str:
    return f"{p:.2g}" if p >= 1e-3 else f"{p:.0e}" if p > 1e-300 else "<1e-300"


def of_level(level: str | None) -> str:
    return f", within {shortened(level)}" if level else ""


def only_test(tests: pd.DataFrame, level: str | None) -> str:
    """Where a figure shows just two groups, their p; q allows for the tests not shown."""
    tests = tests[tests["within"] == (level or "")]
    if len(tests) != 1 or pd.isna(p := tests["p_value"].iloc[0]):
        return ""
    test = tests.iloc[0]
    return f" (p = {p_value(p)}, q = {p_value(test['q_value'])}, between {test['tested']})"
