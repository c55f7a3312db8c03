"""The parts of speed.py. Each runs in a process of its own, and prints its seconds as JSON."""
