"""What each `blr` subcommand does. `cli` parses the arguments and calls one of these."""

import os

NOTEBOOKS_AT_ONCE = min(os.cpu_count() or 1, 4)
# JupyterLab and Chromium each refuse to start as root unless they are told to.
IS_ROOT = hasattr(os, "geteuid") and os.geteuid() == 0
