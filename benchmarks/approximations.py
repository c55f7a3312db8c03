"""What each shortcut for large data costs: the result with it, against the result without."""

from unittest.mock import patch

import numpy as np
from common import load, rows_of, show, thinned
from sklearn.manifold import trustworthiness
from sklearn.metrics import adjusted_rand_score

from cellgui.cycle.metrics import agreement
from cellgui.dataset.components import leading_components
from cellgui.genes import Course, curves_along
from cellgui.project import Project

_ALL = 10**6


def both(dataset, step: str, limit: str, exact: float = _ALL) -> tuple:
    usual = getattr(Project(dataset).analyse([step]), step)
    with patch(f"cellgui.{limit}", exact):
        return usual, getattr(Project(dataset).analyse([step]), step)


def main() -> None:
    source = load("cycle/hela_gse129447")
    hela = thinned(
        rows_of(source, np.random.default_rng(0).integers(0, len(source.cells), 12_000)), 8000
    )
    blood, state, rows = load("cycle/pbmc_donor_a"), Project(hela).analyse(["cycle"]), []

    a, b = both(hela, "order", "cycle.mixtures.LANDMARKS")
    cells = a.ring.members
    alike = f"orders agree {agreement(a.position[cells], b.position[cells]):.4f}"
    rows.append(
        [
            "Mixtures are fitted on 1,000 cells",
            f"{alike}; {np.mean(a.phase == b.phase):.1%} of phases are the same",
        ]
    )

    a, b = both(hela, "order", "cycle.presence.MOST_TESTED")
    found = (each.presence.evidence["coherence"] for each in (a, b))
    rows.append(
        ["The test for a cycle sees 3,000 cells", "coherence {:.2f} against {:.2f}".format(*found)]
    )

    a, b = (each.table for each in both(hela, "genes", "genes.ranking.DCOR_CELLS"))
    shared, gap = len(set(a.index[:100]) & set(b.index[:100])), (a["dcor"] - b["dcor"]).abs().max()
    rows.append(
        ["dCor sees 3,000 cells", f"off by {gap:.3f} at most; {shared} of the top 100 are the same"]
    )

    values = state.expression.log_genes(a.index[:100].to_numpy())
    binned = curves_along(Course(state.cycle.position), values)
    with patch("cellgui.genes.course.MOST_BINS", _ALL):
        full = curves_along(Course(state.cycle.position), values)
    gaps = [
        np.std(np.interp(full.positions, binned.positions, x) - y) / np.ptp(y)
        for x, y in zip(binned.values, full.values, strict=True)
    ]
    rows.append(
        ["Curves come from 400 bins", f"RMS error {np.mean(gaps):.1%} of a top gene's range"]
    )

    a, b = (
        each.scores["mce"]
        for each in both(hela, "potency", "potency.robust.Robust.tolerance", 1e-7)
    )
    error = f"off by {(a - b).abs().max():.0e} at most, where cells differ by {b.std():.0e}"
    rows.append(["MCE stops at a tolerance", error])

    a, b = (each.numbers for each in both(hela, "clusters", "dataset.clusters._MOST_LINKED"))
    rows.append(
        ["10,000 cells are clustered", f"adjusted Rand index {adjusted_rand_score(a, b):.2f}"]
    )

    expression = Project(blood).analyse(["expression"]).expression
    with patch("cellgui.dataset.components.LANDMARKS", _ALL):
        space = leading_components(expression, expression.kept_genes, 20, 0)
    kept = (
        trustworthiness(space, each.points, n_neighbors=15)
        for each in both(blood, "embedding", "dataset.components.LANDMARKS")
    )
    rows.append(
        ["The map is fitted on 1,500 cells", "trustworthiness {:.2f} against {:.2f}".format(*kept)]
    )
    show(["Shortcut", "Against none"], rows)


if __name__ == "__main__":
    main()
