"""The script that the frozen app starts with."""

import os
import sys

from referee_screen.main import main

if sys.argv[1:2] == ["--trial-worker"]:
    from data import trials

    sys.exit(trials.serve(sys.argv[2:]))

# Only the trial under Wine sets this. Qt would ask there for Windows' colours, and fail.
if os.environ.get("REFEREE_SCREEN_UNDER_WINE"):
    from PySide6.QtGui import QGuiApplication

    QGuiApplication.setDesktopSettingsAware(False)

# Our loader has read this already, and a web browser that we start must not get our libraries.
if sys.platform == "linux":
    os.environ.pop("LD_LIBRARY_PATH", None)
    if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = before

sys.exit(main())
