import os
import sys

import pytest


@pytest.fixture(autouse=True, scope="session")
def isolation():
    if sys.platform == "linux":
        from blrcourse.running import landlock

        if landlock.version():
            return
    (pytest.fail if os.environ.get("CI") else pytest.skip)("grading needs Linux with Landlock")
