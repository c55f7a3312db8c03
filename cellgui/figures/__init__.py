"""Figures, each described once and free of Qt."""
