"""The phases that cells are given, and the stages at which genes peak."""

CYCLING = ("G1", "S", "G2M")
RESTING = "G0"
PHASES = (RESTING, *CYCLING)

# Where each stage's genes peak, as a share of the cycle from the start of G1.
PEAKS = {"G1": 0.25, "G1/S": 0.38, "S": 0.52, "G2": 0.72, "G2/M": 0.82, "M": 0.92, "M/G1": 0.97}

# Where G1, S and G2/M begin on that same scale.
ONSETS = (0.0, 0.38, 0.68)


def display(phase: str) -> str:
    return "G2/M" if phase == "G2M" else phase
