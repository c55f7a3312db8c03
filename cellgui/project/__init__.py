"""Data, settings and results together. The window and the batch command both drive this."""

from .project import Outcome, Project, Task
from .state import Settings, State
from .steps import STEPS

__all__ = ["STEPS", "Outcome", "Project", "Settings", "State", "Task"]
