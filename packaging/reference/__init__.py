"""The parts of build_resources.py: one module for each kind of table."""
