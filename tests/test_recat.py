"""The cycle analysis as a whole, on cells whose true positions are known."""

import numpy as np
import pandas as pd
import pytest
from simulate import cycling_cells, expression_of, other_genes, true_phases

from cellgui.choices import Method
from cellgui.cycle import Cut, Verdict, find_cycle, read_gene_set
from cellgui.cycle.labels import label_columns, match, phase_labels, scores_over_k
from cellgui.cycle.metrics import agreement
from cellgui.cycle.shares import phases_apart
from cellgui.cycle.tours import single_tour
from cellgui.cycle.training import train_on_labels
from cellgui.errors import NotApplicable
from cellgui.stats import Design
from cellgui.work import silent


def closeness(position, truth):
    """Unlike `agreement`, this falls if the ring is turned or mirrored."""
    return np.nanmean(np.cos(2 * np.pi * (position - truth)))


@pytest.mark.parametrize("method", Method)
@pytest.mark.parametrize("seed", range(3))
def test_start_direction_and_phases_need_no_help(seed, method):
    counts, truth = cycling_cells(seed=seed)
    cycle = find_cycle(expression_of(counts), method=method)
    assert closeness(cycle.position, truth) > 0.75
    assert np.mean(cycle.phase == true_phases(truth)) > 0.65


def test_neither_annotations_nor_gene_order_have_a_say(simulated, analysed):
    shuffled = simulated[0].sample(frac=1, axis=1, random_state=0)
    np.testing.assert_array_equal(find_cycle(expression_of(shuffled)).phase, analysed.cycle.phase)


@pytest.mark.parametrize("method", Method)
def test_resting_cells_get_no_cycle(method):
    counts, _ = cycling_cells(300, others=6000, strength=0, activity=0.03)
    cycle = find_cycle(expression_of(counts), method=method)
    assert (cycle.presence.verdict, cycle.ring, set(cycle.phase)) == (Verdict.RESTING, None, {"G0"})
    assert cycle.confidence.mean() > 0.8


def test_arrested_cells_are_not_forced_into_phases_unless_the_user_insists():
    counts, _ = cycling_cells(position=np.random.default_rng(0).normal(0.75, 0.03, 120))
    cycle = find_cycle(expression_of(counts))
    assert cycle.presence.verdict is Verdict.UNIFORM
    assert cycle.confidence.max() < 0.5
    assert np.isfinite(find_cycle(expression_of(counts), all_cycling=True).position).all()


@pytest.mark.parametrize(("method", "cycling"), [(Method.ROBUST, 25), (Method.PUBLISHED, 250)])
def test_in_a_tissue_resting_cells_are_g0_and_the_rest_are_ordered(method, cycling):
    dividing = np.arange(500) < cycling
    counts, truth = cycling_cells(500, activity=np.where(dividing, 1, 0.03))
    cycle = find_cycle(expression_of(counts), method=method)
    assert np.mean((cycle.phase != "G0") == dividing) > 0.97
    assert agreement(np.nan_to_num(cycle.position[dividing]), truth[dividing]) > 0.8


def test_two_cell_types_share_one_ring():
    parts = [cycling_cells(100, seed) for seed in (1, 2)]  # each with its own level of every gene
    counts = pd.concat([part[0] for part in parts], ignore_index=True)
    position = find_cycle(expression_of(counts)).position
    assert closeness(position, np.concatenate([part[1] for part in parts])) > 0.85


def test_depth_that_was_never_normalised_does_not_set_the_order(simulated):
    depth = np.random.default_rng(0).uniform(0, 6, (120, 1))
    cycle = find_cycle(expression_of(np.log2(1 + simulated[0] * 2**depth), as_is=True))
    assert closeness(cycle.position, simulated[1]) > 0.8


def test_a_crowded_phase_keeps_most_of_its_share():
    rng = np.random.default_rng(0)
    counts, _ = cycling_cells(position=np.append(rng.uniform(0, 0.5, 200), rng.random(200)))
    assert find_cycle(expression_of(counts)).shares()["G1"] > 0.6


def test_uncertainty_grows_as_the_signal_fades_and_covers_the_truth():
    spreads = []
    for strength in (1, 0.32):
        counts, truth = cycling_cells(200, strength=strength)
        counts = pd.DataFrame(
            np.random.default_rng(0).binomial(counts, 0.2), columns=counts.columns
        )
        cycle = find_cycle(expression_of(counts), all_cycling=True)
        turns = np.exp(2j * np.pi * (cycle.position - np.argsort(np.argsort(truth)) / 200))
        errors = np.abs(np.angle(turns / turns.mean())) / (2 * np.pi)
        assert 0.8 < np.mean(errors < 2 * cycle.uncertainty) < 1
        spreads.append(cycle.uncertainty.mean())
    assert spreads[1] > 2 * spreads[0]


@pytest.mark.parametrize("method", Method)
def test_identical_cells_break_nothing(simulated, method):
    expression = expression_of(pd.concat([simulated[0][:4]] * 5))
    assert np.isfinite(find_cycle(expression, method=method, all_cycling=True).position).all()


def test_too_few_genes_are_counted_in_the_refusal(simulated):
    with pytest.raises(NotApplicable, match=r"Only 4 of the 6\d\d cycle genes .* check that"):
        find_cycle(expression_of(simulated[0].iloc[:, :4]))


def test_genes_of_another_cycle_give_an_order_but_no_phases(simulated, tmp_path):
    names = other_genes(1300)[:20]
    counts = simulated[0].copy()
    counts[names] = counts.iloc[:, :20].to_numpy()
    (tmp_path / "own.txt").write_text("\n".join(names))
    cycle = find_cycle(expression_of(counts), gene_set=read_gene_set(tmp_path / "own.txt"))
    assert not cycle.has_phases
    assert agreement(cycle.position, simulated[1]) > 0.8


def states(cut):
    return "".join(map(str, cut.states(cut.ranks(np.arange(cut.cells)))))


def test_edits_move_only_what_was_dragged():
    cut = Cut(10, (5, 7))
    assert states(cut) == "0000011222"
    assert states(cut.with_edge(1, 0.3)) == "0001111222"
    assert states(cut.with_edge(1, 0.9)) == "0000000002"
    assert states(cut.with_edge(0, 0.2)) == "2200011222"
    assert states(cut.with_edge(3, 0.9)) == "0000011220"
    assert states(cut.flipped()) == "1111100222"
    assert states(cut.flipped().with_edge(0, 0.1)) == "1111102222"
    assert cut.flipped().flipped() == cut


@pytest.mark.parametrize("k", [3, 8, 500])
def test_a_single_tour_is_numbered_along_the_cycle(analysed, k):
    tour = single_tour(analysed.cycle.ring, k)
    assert sorted(tour.by_covariance) == sorted(set(tour.stops))
    middles = pd.Series(np.exp(2j * np.pi * analysed.cycle.position)).groupby(tour.stops).mean()
    assert np.corrcoef(middles.index, np.angle(middles) % (2 * np.pi))[0, 1] > 0.8


def test_labels_are_read_as_people_write_them():
    cells = pd.DataFrame({"a": ["g1", "G0/G1", "S phase", "G2/M", None, "?"], "b": list("xyxyxy")})
    assert list(phase_labels(cells["a"])) == ["G1", "G1", "S", "G2M", "", ""]
    assert label_columns(cells) == ["a"]


def test_true_labels_score_high_and_shuffled_ones_low(analysed):
    labels = analysed.labels
    shuffled = np.random.default_rng(0).permutation(labels)
    assert match(analysed.cycle, labels).score > 0.85 > 0.4 > match(analysed.cycle, shuffled).score
    assert match(analysed.cycle, labels).confusion.to_numpy().sum() == len(labels)
    curve = scores_over_k(analysed.cycle, labels)
    assert curve["consensus"].iloc[-1] == pytest.approx(
        match(analysed.cycle, labels).score, abs=0.01
    )
    # Were the accuracy in-sample, the pairs would learn the shuffled labels too.
    good, bad = (train_on_labels(analysed.expression, each, seed=0) for each in (labels, shuffled))
    assert good.accuracy > 0.8 > 0.55 > bad.accuracy


def test_groups_ordered_apart_leave_out_those_too_small(analysed):
    group = pd.Categorical(["few"] * 5 + ["many"] * 115)
    phase = phases_apart(analysed.expression, Design("", group), find_cycle, silent)
    assert set(phase[:5]) == {""}
    assert np.mean(phase[5:] == analysed.cycle.phase[5:]) > 0.8


def test_a_list_in_an_unknown_species_is_matched_by_the_data_sets_own_names(simulated, tmp_path):
    # CDC2 and P53 are also old names of human genes, which must not lead them astray.
    names = ["CDC2", "P53", *(f"YAL{i:03}W" for i in range(simulated[0].shape[1] - 2))]
    (tmp_path / "own.gmt").write_text("\t".join(["waves", "from a paper", *names[:12]]))
    expression = expression_of(simulated[0].set_axis(names, axis=1))
    assert (
        list(find_cycle(expression, gene_set=read_gene_set(tmp_path / "own.gmt")).genes.keys)
        == names[:12]
    )


def test_a_few_cells_of_another_type_do_not_bend_the_ring():
    (many, truth), (few, _) = cycling_cells(60, seed=1, strength=0.6), cycling_cells(6, seed=2)
    few.iloc[:, :150] *= 4
    position = find_cycle(expression_of(pd.concat([many, few], ignore_index=True))).position
    assert agreement(position[:60], truth) > 0.9


def test_an_empty_cell_is_not_confidently_anything(simulated):
    values = np.log2(simulated[0] + 1)
    values.iloc[0] = 0
    assert find_cycle(expression_of(values, as_is=True)).confidence[0] == 0.5
