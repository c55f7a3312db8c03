"""How potent each cell is."""

from .measures import MEASURES, Potency, measure_potency
from .network import Network, bundled_network, read_network

__all__ = ["MEASURES", "Network", "Potency", "bundled_network", "measure_potency", "read_network"]
