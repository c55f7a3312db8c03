"""The Kalman smoother for a random walk plus noise, on a ring.

There the model is circulant, so the Rauch–Tung–Striebel smoother is a filter that one FFT
applies to many genes at once, and the likelihood is a sum over frequencies.
"""

from dataclasses import dataclass

import numpy as np
from scipy import fft

from ..arrays import Floats

_RATIOS = 60


@dataclass(frozen=True, eq=False)
class Smoothed:
    curves: Floats
    """(series, steps)"""
    errors: Floats
    """The standard deviation of each curve, which on a ring is the same all the way round."""
    ratios: Floats
    """The variance of a step of the walk over that of the noise."""


def smooth(series: Floats, ratio: float | None = None, *, closed: bool = True) -> Smoothed:
    """Smooth each row of (series, steps), with variances by maximum likelihood for each."""
    if not closed:
        # A line is half of the ring that it makes with its mirror image.
        fit = smooth(np.hstack([series, series[:, ::-1]]), ratio)
        return Smoothed(fit.curves[:, : series.shape[1]], fit.errors, fit.ratios)
    steps = series.shape[1]
    spectrum = fft.rfft(series, axis=1)
    frequencies = np.arange(1, spectrum.shape[1])
    roughness = 4 * np.sin(np.pi * frequencies / steps) ** 2
    # Each frequency stands for its mirror image too, except the highest of an even series.
    copies = np.where(2 * frequencies == steps, 1, 2)
    ratios = _candidate_ratios(steps) if ratio is None else np.array([ratio])

    variances = 1 + ratios[:, None] / roughness  # of each frequency, in units of the noise
    power = np.abs(spectrum[:, 1:]) ** 2 * (copies / steps)
    noises = power @ (1 / variances).T / (steps - 1)
    deviances = (steps - 1) * np.log(noises + 1e-30) + np.log(variances) @ copies
    best = deviances.argmin(axis=1)

    gains = 1 - 1 / variances
    spectrum[:, 1:] *= gains[best]
    errors = np.sqrt(noises[np.arange(len(best)), best] * (1 + gains @ copies)[best] / steps)
    return Smoothed(fft.irfft(spectrum, steps, axis=1), errors, ratios[best])


def _candidate_ratios(steps: int) -> Floats:
    """From a flat line, through one that barely bends, to one that follows the points."""
    return np.concatenate([[0], np.geomspace(4 / steps**2, 10, _RATIOS)])
