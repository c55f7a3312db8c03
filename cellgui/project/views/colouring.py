"""What cells can be coloured by."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ...dataset import Expression
from ...dataset.groups import as_numbers, group_columns, groups, numeric_columns
from ...figures import colours
from ...figures.palette import Palette
from ...potency import MEASURES
from ..state import State


@dataclass(frozen=True)
class Colour:
    label: str
    source: str
    """group, number, phase, position, confidence, gene, state or a potency measure."""
    gene: int = -1


def colour_choices(state: State) -> list[Colour]:
    """The groups that are being compared come first."""
    if not state.expression:
        return []
    columns = group_columns(state.cells)
    columns.sort(key=lambda name: name != state.settings.group)
    choices = [Colour(name, "group") for name in columns]
    numbers = [name for name in numeric_columns(state.cells) if name not in columns]
    if cycle := state.cycle:
        choices += [Colour("Phase", "phase")] * cycle.has_phases
        choices += [Colour("Position in the cycle", "position")] * bool(cycle.ring)
        choices += [Colour("Confidence", "confidence")] * cycle.has_phases
    if state.potency:
        choices += [Colour(MEASURES[measure], measure) for measure in state.potency.scores]
        choices.append(Colour("Potency state", "state"))
    return choices + [Colour(name, "number") for name in numbers]


def gene_colour(state: State, name: str) -> Colour | None:
    """The gene with this name or symbol, in any case."""
    genes = state.dataset.genes
    found = genes.find(name)
    return None if found is None else Colour(genes.symbols[found], "gene", found)


def colouring(state: State, expression: Expression, colour: Colour | None) -> colours.Colouring:
    colour = colour or next(iter(colour_choices(state)), Colour("", ""))
    if colour.source == "group":
        return state.palette.by_group(colour.label, groups(state.cells, colour.label))
    if colour.source == "number":
        return colours.by_value(colour.label, as_numbers(state.cells[colour.label]))
    if colour.source == "phase" and state.cycle:
        return state.palette.by_phase(state.cycle.phase)
    if colour.source == "position" and state.cycle:
        ring = colours.Scale(colours.colour_ramp("twilight_shifted"), (0, 1))
        return colours.on_scale("Position", state.cycle.position, ring)
    if colour.source == "confidence" and state.cycle:
        chances = colours.Scale(colours.colour_ramp("viridis"), (0, 1))
        return colours.on_scale("Confidence", state.cycle.confidence, chances)
    if colour.source == "gene":
        values = expression.log_genes(np.array([colour.gene]))[:, 0]
        return colours.by_value(colour.label, values)
    if colour.source == "state" and state.potency:
        states = pd.Categorical(state.potency.states)
        return Palette().by_group("State", states.rename_categories(_state_name))
    if state.potency and colour.source in state.potency.scores:
        return colours.by_value(colour.label, state.potency.scores[colour.source].to_numpy())
    return colours.plain(len(expression))


def _state_name(state: int) -> str:
    return "1 (most potent)" if state == 1 else str(state)
