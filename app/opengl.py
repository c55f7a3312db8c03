"""Find out whether OpenGL works here. Without it, a GL widget blacks out the whole window."""

import os
import sys
from functools import cache

from PySide6.QtGui import QGuiApplication, QOffscreenSurface, QOpenGLContext, QSurfaceFormat


def choose_format() -> None:
    """Call this before the application is made."""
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
    # PyOpenGL calls the system's library, so Qt's own software stand-in on Windows is no use.
    if sys.platform == "win32" and not _is_system_library():
        return False
    context, surface = QOpenGLContext(), QOffscreenSurface()
    surface.create()
    if not (context.create() and context.makeCurrent(surface)):
        return False
    context.doneCurrent()
    found = context.format()
    return not context.isOpenGLES() and (found.majorVersion(), found.minorVersion()) >= (2, 1)


def _is_system_library() -> bool:
    import ctypes

    QOpenGLContext().create()
    return not getattr(ctypes, "windll").kernel32.GetModuleHandleW("opengl32sw.dll")  # noqa: B009
