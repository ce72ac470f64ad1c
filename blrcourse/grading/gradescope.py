"""What the autograder runs on Gradescope: one student's files in, results.json out."""

import json
import sys
from pathlib import Path
from typing import Any

from blrcourse.checking.verdict import Status, Verdict
from blrcourse.grading import intake
from blrcourse.grading.handin import grade_hand_in
from blrcourse.grading.runner import runner
from blrcourse.grading.students import Student
from blrcourse.running.limits import Limits
from blrcourse.sheets import catalogue
from blrcourse.sheets.issued import Shelf
from blrcourse.tasks import FunctionTask

MEMORY = 2**29  # The container has 768 MB by default, and the autograder needs the rest.


def results(root: Path) -> dict[str, Any]:
    """The contents of results.json, for the layout under `root`."""
    private = root / "source" / "private"
    modules = sorted(private.glob("solutions/tasks/*.py"))
    sheets = {path.stem: catalogue.load(path) for path in modules}
    seed = int((private / "seed").read_text(encoding="ascii"))
    with (
        intake.entries(root / "submission", skip=[private]) as entries,
        runner(seed, Limits(memory=MEMORY), 1, [private, root / "results"], "container") as run,
    ):
        student = Student("", files=[(entry, ()) for entry in entries])
        hand_in, _ = grade_hand_in(student, Shelf(sheets), run)
    works = hand_in.works.values()
    verdicts = {name: verdict for work in works for name, verdict in work.verdicts.items()}
    tests = []
    for task in (task for sheet in sheets.values() for task in sheet.checked):
        verdict = verdicts.get(task.name, Verdict(task.name, Status.BLANK))
        tests.append(
            {
                "name": task.name,
                "score": task.worth if verdict.passed else 0,
                "max_score": task.worth,
                "status": "passed" if verdict.passed else "failed",
                "output": verdict.message,
                "output_format": "text",
                # Shown at once, a choice could be found by handing in each option in turn.
                "visibility": "visible" if isinstance(task, FunctionTask) else "after_published",
            }
        )
    lines = [f"{fate.file}: {fate.outcome}" for fate in hand_in.fates]
    lines += [remark for work in works for remark in work.remarks]
    lines += [f"The package {name} is not installed." for work in works for name in work.missing]
    output = "\n".join(lines) or "No file was handed in."
    return {"tests": tests, "output": output, "output_format": "text"}


if __name__ == "__main__":
    root = Path(sys.argv[1])
    (root / "results" / "results.json").write_text(json.dumps(results(root)), encoding="ascii")
