"""Which gene sets hold more of some chosen genes than chance would give."""

import numpy as np
import pandas as pd
import scipy
from scipy import sparse

from ..arrays import Bools, Texts

_LEAST_GENES, _MOST_GENES = 5, 500


def enrichment(names: Texts, members: sparse.csr_array, chosen: Bools) -> pd.DataFrame:
    """The hypergeometric test against the genes of (genes, sets); best first, hits only."""
    sizes, hits = members.sum(axis=0), members[chosen].sum(axis=0)
    tested = (sizes >= _LEAST_GENES) & (sizes <= _MOST_GENES)
    sizes, hits, total, drawn = sizes[tested], hits[tested], len(chosen), int(chosen.sum())
    # The tail is slow to sum, and many sets share their two counts.
    (found, size), same = np.unique([hits, sizes], axis=1, return_inverse=True)
    p = scipy.stats.hypergeom.sf(found - 1, total, size, drawn).clip(0, 1)[same.ravel()]
    table = pd.DataFrame(
        {
            "gene_set": names[tested],
            "hits": hits,
            "size": sizes,
            "fold": hits * total / (sizes * max(drawn, 1)),
            "p_value": p,
            "q_value": scipy.stats.false_discovery_control(p) if len(p) else np.empty(0),
        }
    )
    return table[table["hits"] > 0].sort_values(["p_value", "gene_set"], ignore_index=True)
