"""Data, settings and results together. The window and the batch command both drive this."""

from .project import Outcome, Project, Task
from .state import Settings, State
from .steps import DEFAULT_STEPS, STEPS

__all__ = ["DEFAULT_STEPS", "STEPS", "Outcome", "Project", "Settings", "State", "Task"]
