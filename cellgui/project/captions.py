"""What each figure shows, by its name."""

import re

_BAND = "Lines are Kalman-smoothed curves; a band, where drawn, is 95%."
_PHASE_BAR = "A bar above gives any phases; position is a rank, not clock time."
_MEASURE = "(mce|scent|ccat|stemid|slice)"
_LOW = "Only cells in the lower half of their group for both early and late cycle genes are used."
_VIOLINS = "Lines mark the median and quartiles; dots, if any, are the means of samples."
_AUC = "For each measure, the chance that a cell of the first side scores above one of the second."
_SURFACE = "Height is the local mean of the score, over a two-dimensional map of the cells."

# The first pattern that matches the whole name is taken.
_CAPTIONS = {
    "quality": "Each cell's depth against the number of genes detected in it.",
    "quality_.*": "Its spread before filtering. Lines mark the median and quartiles.",
    "cell_map": "Each dot is a cell. Distances between far groups carry little meaning.",
    "cycle_tour": "The cycling cells, and one tour through the means of their clusters. The order "
    "is a consensus of many such tours.",
    "cluster_make_up": "The number of cells in each cluster of that tour.",
    "two_waves": "Mean expression of the genes that peak up to S, against those that peak after. "
    "Resting cells are low in both.",
    "mean_scores": f"Mean expression of the genes of each peak stage. {_BAND} {_PHASE_BAR}",
    "bayes_scores": f"The evidence for each phase, from pairs of genes. {_BAND} {_PHASE_BAR}",
    "trained_scores": f"Bayes-scores trained on the known labels. {_BAND} {_PHASE_BAR}",
    "confidence": f"Each cycling cell's chance that its phase is right. {_PHASE_BAR}",
    "phase_shares": "The share of cells in each phase; with replicates, the mean of theirs.",
    "share_of_.*": "Bars are means; dots, if any, are samples.",
    "labels": f"The known labels, which the analysis does not see. {_PHASE_BAR}",
    "confusion": "Numbers of cells. Shading is the share of each row.",
    "markers_by_label": "Single genes overlap between phases. Lines mark the median and quartiles.",
    "peak_agreement": "The labelled phase in which each leading cycle gene is highest, in two sets "
    "of cells. Numbers count genes.",
    "score_over_k": "Agreement of the order with the known labels, by the number of clusters.",
    "known_gene_waves": "Each row is a gene's smoothed curve, scaled to itself. Rows are in the "
    "order of peaks recorded elsewhere.",
    "new_gene_waves": "Each row is the smoothed curve of a significant gene that was not used for "
    "ordering, scaled to itself and sorted by its fitted peak.",
    "gene_sets_(all|new)": "Sets enriched among the best significant genes, against all genes "
    "tested. q is the Benjamini–Hochberg adjusted p.",
    "(gene|track)_.*": f"{_BAND} Dots, if any, are cells. {_PHASE_BAR}",
    "(genome|promoter)_methylation": f"A running mean of nine cells. {_PHASE_BAR}",
    "potency_gene_.*": f"Cells are ranked by MCE. {_BAND}",
    "potency_landscape": f"{_SURFACE} Each dot is a cell, drawn on the surface.",
    "potency_contours": f"The landscape from above. {_SURFACE}",
    f"{_MEASURE}_by_group": f"Scores are relative to this data set. {_VIOLINS}",
    f"{_MEASURE}_by_group_low_cycling": f"{_LOW} {_VIOLINS}",
    "auc": _AUC,
    "auc_low_cycling": f"{_AUC} {_LOW}",
    f"{_MEASURE}_along_cycle": f"Each dot is a cycling cell. {_BAND} {_PHASE_BAR}",
    "measure_agreement": "Rank correlations between the measures, and with sequencing depth.",
    f"{_MEASURE}_(depth|ccat)": "Each dot is a cell; the line is that of least squares.",
    "permutation_test": "The AUC of MCE after expression is shuffled over the network, against "
    "that on the real one.",
    "shuffled_mce": "The two sides' scores after one such shuffle.",
    "t_against_degree": "Moderated t of the network's genes, binned by their connections. The line "
    "joins the means.",
    "hub_gene_sets": "Sets enriched among the hubs that differ, against all hubs.",
    "mitochondrial_ribosome": "Each row is a gene, scaled to itself; each column, a pool of cells.",
}


def caption(name: str) -> str:
    return next((text for pattern, text in _CAPTIONS.items() if re.fullmatch(pattern, name)), "")
