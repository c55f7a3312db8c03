"""The four tabs together."""

from PySide6.QtWidgets import QTabWidget

from .session import Session
from .tabs.cycle import CycleTab
from .tabs.dataset import DatasetTab
from .tabs.genes import GenesTab
from .tabs.potency import PotencyTab


class Workspace(QTabWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.dataset = DatasetTab(session)
        self.cycle = CycleTab(session)
        self.genes = GenesTab(session)
        self.potency = PotencyTab(session)
        self.addTab(self.dataset, "Dataset")
        self.addTab(self.cycle, "Cycle")
        self.addTab(self.genes, "Genes")
        self.addTab(self.potency, "Potency")
