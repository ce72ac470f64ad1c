"""What the autograder runs on Gradescope: one student's files in, results.json out."""

import json
import sys
from pathlib import Path
from typing import Any

from blrcourse import files
from blrcourse.checking.verdict import Status, Verdict
from blrcourse.grading import intake
from blrcourse.grading.marker import marker
from blrcourse.grading.platforms import Student
from blrcourse.grading.results import mark_student
from blrcourse.running.supervisor import Limits
from blrcourse.sheets import catalogue
from blrcourse.tasks import FunctionTask


def results(root: Path) -> dict[str, Any]:
    """The contents of results.json, for the layout under `root`."""
    private = root / "source" / "private"
    sheets = {path.stem: catalogue.load(path) for path in sorted(private.glob("tasks/*.py"))}
    seed = int((private / "seed").read_text(encoding="ascii"))
    with (
        intake.entries(root / "submission", skip=private) as entries,
        marker(seed, Limits(), 1, [private, root / "results"], "container") as mark,
    ):
        student = Student("", files=[(entry, ()) for entry in entries])
        marked, fates = mark_student(student, sheets, mark)
    verdicts = {name: verdict for result in marked for name, verdict in result.verdicts.items()}
    tests = []
    for task in (task for sheet in sheets.values() for task in sheet.checked):
        verdict = verdicts.get(task.name, Verdict(task.name, Status.BLANK))
        tests.append(
            {
                "name": task.name,
                "score": task.worth * verdict.passed,
                "max_score": task.worth,
                "status": "passed" if verdict.passed else "failed",
                "output": verdict.message,
                "output_format": "text",
                # Shown at once, a choice could be found by handing in each option in turn.
                "visibility": "visible" if isinstance(task, FunctionTask) else "after_published",
            }
        )
    output = "\n".join(f"{fate.file}: {fate.outcome}" for fate in fates) or "No file was handed in."
    return {"tests": tests, "output": output, "output_format": "text"}


if __name__ == "__main__":
    files.write(
        Path(sys.argv[1], "results", "results.json"), json.dumps(results(Path(sys.argv[1])))
    )
