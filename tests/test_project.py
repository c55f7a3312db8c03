import pytest

from cellgui.cycle import Cut, bundled_gene_set
from cellgui.errors import Cancelled
from cellgui.potency import bundled_network
from cellgui.project import DEFAULT_STEPS, STEPS, Project


@pytest.fixture
def project(analysed):
    made = Project(analysed.dataset)
    made.state = analysed
    return made


@pytest.mark.parametrize(
    ("change", "stale"),
    [
        ({"seed": 0}, ""),
        ({"seed": 1}, " ".join(DEFAULT_STEPS[1:])),
        (
            {"gene_set": bundled_gene_set()},
            "order cycle shares genes low_cycling gene_sets methylation",
        ),
        ({"cut": Cut(120, (9, 19))}, "cycle shares genes gene_sets"),
        ({"sample": "time"}, "shares genes contrast low_cycling gene_sets"),
        ({"network": bundled_network()}, "potency contrast low_cycling"),
        ({"as_is": True}, " ".join(DEFAULT_STEPS)),
    ],
)
def test_a_change_outdates_exactly_what_depends_on_it(project, change, stale):
    project.change(**change)
    assert project.pending(DEFAULT_STEPS) == stale.split()


def test_a_result_for_old_settings_does_not_land(project):
    project.change(seed=1)
    outcome = project.task("order")()
    project.change(seed=2)
    project.accept(outcome)
    assert project.state.order is None


@pytest.mark.parametrize("step", STEPS)
def test_every_step_reports_rising_progress_and_can_be_cancelled(project, step):
    reports = []
    project.task(step)(lambda done, name: reports.append((done, name)))
    shares = [round(done, 9) for done, _ in reports]
    assert shares == sorted(shares)
    assert shares[0] >= 0
    assert shares[-1] <= 1
    assert all(name for _, name in reports)

    def cancel_half_way(done, name):
        if done >= reports[len(reports) // 2][0]:
            raise Cancelled

    with pytest.raises(Cancelled):
        project.task(step)(cancel_half_way)


def test_an_edit_goes_when_its_order_does(project):
    project.change(cut=project.state.cycle.ring.cut.flipped())
    project.change(group=None)
    assert project.state.settings.cut
    project.change(seed=1)
    assert project.state.settings.cut is None
