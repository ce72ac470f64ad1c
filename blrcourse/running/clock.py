"""Keeping a sheet to its limits of time.

Limits are in processor time, which does not depend on what else the machine is doing. The clock on
the wall is only a backstop, for code that waits.
"""

import contextlib
import time
from collections import defaultdict

import psutil

from blrcourse.running.limits import IMPORT_SECONDS, STARTUP_SECONDS, Limits
from blrcourse.running.messages import Step


class Stop(Exception):
    """The place where the worker is must be given up. The message says why."""


class GiveUp(Exception):
    """So must the rest of the sheet."""


class Clock:
    """The time that a sheet has used, at each place and in all, over all its workers."""

    def __init__(self, steps: list[Step], limits: Limits, allowed: float) -> None:
        self.allowed = allowed
        self.place = ""
        self.restarts = -1
        self._limits = limits
        self._imports = {str(n) for n, step in enumerate(steps) if step["role"] == "import"}
        self._spent = 0.0
        self._deadline = time.monotonic() + STARTUP_SECONDS + 3 * limits.waiting

    def follow(self, pid: int) -> None:
        """A new worker has started."""
        self.restarts += 1
        self.place = ""
        self._pid = pid
        self._used: dict[str, float] = defaultdict(float)
        self._cpu = 0.0
        self._arrived = time.monotonic()
        self._deadline = min(self._deadline, self._arrived + 3 * self._limits.waiting)

    def move(self, place: str, cpu: float) -> None:
        """The worker has gone on to `place`, having used `cpu` seconds since it started."""
        self._charge(cpu)
        self.place = place
        self._arrived = time.monotonic()

    def poll(self) -> None:
        """The worker is silent, so ask the system how long it has been computing."""
        with contextlib.suppress(psutil.Error):
            times = psutil.Process(self._pid).cpu_times()
            self._charge(times.user + times.system)
        if time.monotonic() - self._arrived > self._limits.waiting:
            raise Stop(f"It timed out, after waiting for {self._limits.waiting:g} s.")

    def _charge(self, cpu: float) -> None:
        seconds = max(cpu - self._cpu, 0)
        self._cpu += seconds
        self._used[self.place] += seconds
        limit = self._limits.seconds
        if not self.place or self.place in self._imports:
            limit = max(limit, IMPORT_SECONDS)
        else:
            self._spent += seconds
        if self._used[self.place] > limit:
            raise Stop(
                f"It timed out after {limit:g} s of computing. Is there a loop that never ends?"
            )
        if self._spent > self.allowed or time.monotonic() > self._deadline:
            raise GiveUp("The sheet as a whole timed out.")
