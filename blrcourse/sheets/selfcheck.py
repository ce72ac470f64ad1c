"""`check` and `ready`, as a learner calls them in a sheet."""

import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from blrcourse.checking.attempt import attempt, failure
from blrcourse.checking.judge import judge
from blrcourse.checking.key import Key
from blrcourse.checking.verdict import Verdict
from blrcourse.errors import CourseError
from blrcourse.phrases import suggestion
from blrcourse.sheets import catalogue, history
from blrcourse.tasks import PRACTICE_SEED, Checked

_passed: dict[str, bool] = {}


class Interrupted(KeyboardInterrupt):
    """An interrupt during a check. It still stops Run All, but shows only the learner's line."""

    def _render_traceback_(self) -> list[str]:
        task, line = self.args
        return [f"You stopped `{task}`. Is there a loop that never ends? It was at:", f"    {line}"]


def check(name: str, answer: Any) -> Verdict:
    key = _key(name)
    _passed[name] = False
    try:
        verdict = judge(key, attempt(key.question, answer))
    except KeyboardInterrupt as interrupt:
        raise Interrupted(name, failure(interrupt)["line"]) from None
    _passed[name] = verdict.passed
    history.note(verdict, Path.cwd())
    if "IPython" in sys.modules and sys.modules["IPython"].get_ipython():
        verdict._ipython_display_()
    else:
        encoding = sys.stdout.encoding or "utf-8"
        print(verdict.message.encode(encoding, "replace").decode(encoding))
    return verdict


def ready(names: Sequence[str]) -> bool:
    waiting = [name for name in names if not _passed.get(name)]
    if waiting:
        print(f"This cell uses your {', '.join(waiting)}. Run it again once their checks pass.")
    return not waiting


def _key(name: str) -> Key:
    if not isinstance(name, str):
        raise CourseError('The name of the task comes first, in quotes: check("name", answer).')
    task = catalogue.find(name, Path.cwd())
    if isinstance(task, Checked):
        return task.key(PRACTICE_SEED)
    if task:
        raise CourseError(f"{name!r} is a written answer; compare yours with the one in solutions.")
    known = [task for sheet in catalogue.sheets(Path.cwd()).values() for task in sheet.tasks]
    raise CourseError(f"There is no task called {name!r}.{suggestion(name, known)}")
