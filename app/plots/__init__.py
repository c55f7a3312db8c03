"""Views of the figures that `cellgui.figures` describes."""
