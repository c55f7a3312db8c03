"""The accuracy of the cycle analysis, with one set of defaults for all data."""

from dataclasses import replace

import numpy as np
import pandas as pd
from common import load, rows_of, show, thinned
from scipy import sparse
from scipy.special import expit

from cellgui.choices import Method
from cellgui.cycle import Cycle, find_cycle
from cellgui.cycle.labels import match, phase_labels
from cellgui.cycle.metrics import agreement
from cellgui.cycle.shares import compare_shares
from cellgui.cycle.training import train_on_labels
from cellgui.dataset import Dataset, prepare
from cellgui.stats import Design

LABELLED = [
    *("leng_hesc", "buettner_counts", "buettner_182", "sasagawa_quartz"),
    *("mcdavid_h9", "mcdavid_mb", "mcdavid_pc3"),
]
SEEDS = range(5)


def analyse(dataset: Dataset, method: Method = Method.ROBUST, seed: int = 0):
    expression = prepare(dataset)
    return find_cycle(expression, method=method, seed=seed), expression.cells


def scored(dataset: Dataset, method: Method = Method.ROBUST, seed: int = 0) -> list[float]:
    cycle, cells = analyse(dataset, method, seed)
    result = match(cycle, phase_labels(cells["phase"]))
    return [result.score, result.accuracy, float(cycle.confidence.mean())]


def dividing(cycle: Cycle) -> np.ndarray:
    return np.isin(cycle.phase, ["S", "G2M"])


def labelled_sets() -> None:
    rows = []
    for name in LABELLED:
        runs = [(load(f"cycle/{name}", seed), seed) for seed in SEEDS]
        robust, published = (np.mean([scored(d, m, s) for d, s in runs], axis=0) for m in Method)
        expression = prepare(runs[0][0])
        trained = train_on_labels(expression, phase_labels(expression.cells["phase"]), seed=0)
        rows.append([f"`{name}`", *robust, *published[:2], trained.accuracy])
    means = np.mean([row[1:] for row in rows], axis=0)
    header = ["Set", "Score", "Accuracy", "Confidence", "Published: score", "accuracy", "Trained"]
    show(header, [*rows, ["**Mean**", *(f"**{mean:.3f}**" for mean in means)]])


def joined(parts: dict[str, Dataset], depths: list[int | None]) -> Dataset:
    """All on the first one's genes, each drawn again at its depth if one is given."""
    first = next(iter(parts.values()))
    target = pd.Series(range(len(first.genes.keys)), first.genes.keys).groupby(level=0).first()
    matrices = []
    for part, depth in zip(parts.values(), depths, strict=True):
        column = target.reindex(part.genes.keys).to_numpy()
        found = np.flatnonzero(np.isfinite(column))
        entries = np.ones(len(found), "f4"), (found, column[found].astype(int))
        mapping = sparse.csr_array(entries, (len(column), len(first.genes.keys)))
        moved = replace(part, matrix=part.matrix @ mapping)
        matrices.append((thinned(moved, depth) if depth else moved).matrix)
    cells = pd.DataFrame({"source": np.repeat(list(parts), [m.shape[0] for m in matrices])})
    return replace(first, matrix=sparse.vstack(matrices, format="csr"), cells=cells)


def explained(cycle: Cycle, groups: pd.Series) -> float:
    """The size-weighted mean of each group's squared mean resultant length."""
    turns = pd.Series(np.exp(2j * np.pi * np.nan_to_num(cycle.position)))
    return float(turns.groupby(groups.to_numpy(str)).transform("mean").abs().pow(2).mean())


def false_alarms(runs: int = 2000) -> float:
    """Three samples against three, whose shares vary, with no effect of the group."""
    rng = np.random.default_rng(0)
    sample = np.repeat(np.arange(6), 300)
    design = Design("", pd.Categorical(np.array(["a", "b"])[sample // 3]), pd.Categorical(sample))
    alarms = []
    for _ in range(runs):
        g1, g2m = expit(rng.normal([[0], [-0.3]], 0.4, (2, 6)))[:, sample]
        later = np.where(rng.random(len(sample)) < g2m, "G2M", "S")
        phase = np.where(rng.random(len(sample)) < g1, "G1", later)
        alarms += list(compare_shares(phase, design).tests["p_value"] < 0.05)
    return float(np.mean(alarms))


def spread_covers(name: str, molecules: int) -> float:
    """How often a position from few molecules is within two SD of the one from all."""
    dataset = load(name)
    (full, a), (thin, b) = analyse(dataset), analyse(thinned(dataset, molecules))
    gaps = (pd.Series(thin.position, b.index) - pd.Series(full.position, a.index)).dropna()
    turns = np.exp(2j * np.pi * gaps)
    errors = np.abs(np.angle(turns / turns.mean())) / (2 * np.pi)
    return float(np.mean(errors < 2 * pd.Series(thin.uncertainty, b.index)[gaps.index]))


def hard_cases() -> None:
    rows = []
    cycle, cells = analyse(load("cycle/hsiao_ipsc_fucci"))
    rows.append(
        ["Agreement with FUCCI on Hsiao", agreement(np.nan_to_num(cycle.position), cells["theta"])]
    )
    leng = load("cycle/leng_hesc")
    scores = [scored(thinned(leng, 5000, seed))[0] for seed in SEEDS]
    rows.append(["Score on Leng at 5,000 molecules a cell", float(np.mean(scores))])

    blood = load("cycle/pbmc_donor_a")
    cycle, _ = analyse(blood)
    found = "a cycle" if cycle.ring else "no cycle"
    rows.append(["`pbmc_donor_a`", f"{found}; {dividing(cycle).mean():.1%} S or G2/M"])
    for name in ("hela_gse129447", "mixology_dropseq"):
        cycling = load(f"cycle/{name}")
        parts = {"blood": rows_of(blood, np.arange(9 * len(cycling.cells))), "added": cycling}
        cycle, cells = analyse(joined(parts, [None, int(np.median(blood.matrix.sum(axis=1)))]))
        added = (cells["source"] == "added").to_numpy()
        false, found = dividing(cycle)[~added].mean(), np.mean(cycle.phase[added] != "G0")
        words = f"{false:.1%} of resting cells S or G2/M; {found:.0%} of added cells found"
        rows.append([f"With a tenth from `{name}`", words])

    lines = {name: load(f"cycle/{name}") for name in ("hela_gse129447", "mixology_dropseq")}
    for words, dataset, column in (
        ("cell line in `mixology_dropseq`", lines["mixology_dropseq"], "cell_line"),
        ("study, when HeLa is mixed with those", joined(lines, [12_000] * 2), "source"),
        ("medium in `kolodziejczyk_3media`", load("cycle/kolodziejczyk_3media"), "group"),
    ):
        cycle, cells = analyse(dataset)
        rows.append([f"Position explained by {words}", explained(cycle, cells[column])])
    for name in ("leng_hesc", "buettner_counts", "mcdavid_mb"):
        dataset = load(f"cycle/{name}")
        cycle, _ = analyse(rows_of(dataset, np.flatnonzero(dataset.cells["phase"] == "G1")))
        rows.append([f"G1 cells of `{name}` alone", f"{dividing(cycle).mean():.0%} S or G2/M"])
    covered = spread_covers("cycle/hela_gse129447", 5000)
    rows.append(
        ["HeLa at 5,000 molecules: within two SD of the full-depth position", f"{covered:.0%}"]
    )
    rows.append(["Three against three with no effect: p < 0.05", f"{false_alarms():.1%}"])
    cycle, cells = analyse(load("potency/trapnell_hsmm"))
    share = pd.Series(cycle.phase != "G0").groupby(cells["group"].to_numpy(str)).mean()
    rows.append(["Myoblasts in the cycle", ", ".join(f"{g}: {s:.0%}" for g, s in share.items())])
    show(["Case", "Result"], rows)


def lopsided() -> None:
    """Populations with most cells in one phase, made by dropping labelled cells."""
    rows = []
    for phase in ("G1", "S", "G2M"):
        results = []
        for name in LABELLED[:3]:
            dataset = load(f"cycle/{name}")
            draw = np.random.default_rng(0).random(len(dataset.cells))
            kept = np.flatnonzero((dataset.cells["phase"] == phase) | (draw < 0.25))
            cycle, cells = analyse(rows_of(dataset, kept))
            labels = phase_labels(cells["phase"])
            called = np.where(cycle.phase == "G0", "G1", cycle.phase)
            results.append(
                [np.mean(labels == phase), np.mean(called == phase), np.mean(called == labels)]
            )
        rows.append([phase, *np.mean(results, axis=0)])
    show(["Most cells in", "True share", "Called share", "Accuracy"], rows)


if __name__ == "__main__":
    labelled_sets()
    hard_cases()
    lopsided()
