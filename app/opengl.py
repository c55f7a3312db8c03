"""Find out whether OpenGL works here. Without it, a GL widget blacks out the whole window."""

import os
import sys
from functools import cache

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication, QOffscreenSurface, QOpenGLContext, QSurfaceFormat


def choose_format() -> None:
    """Call this before the application is made."""
    # pyqtgraph compiles its shaders once for all its widgets.
    QGuiApplication.setAttribute(Qt.ApplicationAttribute.AA_ShareOpenGLContexts)
    surface = QSurfaceFormat()
    surface.setDepthBufferSize(24)
    if sys.platform == "darwin":
        surface.setVersion(4, 1)
        surface.setProfile(QSurfaceFormat.OpenGLContextProfile.CoreProfile)
    QSurfaceFormat.setDefaultFormat(surface)


@cache
def available() -> bool:
    if os.environ.get("CELLGUI_NO_OPENGL") or QGuiApplication.platformName() == "offscreen":
        return False
    context, surface = QOpenGLContext(), QOffscreenSurface()
    surface.create()
    if not (context.create() and context.makeCurrent(surface)):
        return False
    context.doneCurrent()
    found = context.format()
    return not context.isOpenGLES() and (found.majorVersion(), found.minorVersion()) >= (2, 1)
