"""What `blr grade` and `blr mark` say as they write the results, and afterwards."""

import sys
from pathlib import Path

from blrcourse.grading import manual, returning
from blrcourse.grading.folder import Published
from blrcourse.grading.standing import Standing
from blrcourse.grading.work import Remark

MOST_PRINTED = 20


def announce_writing(out: Path) -> None:
    """For a large class, writing takes seconds."""
    print(f"Writing the results in {out}", file=sys.stderr, flush=True)


def print_outcome(out: Path, now: Standing, published: Published) -> None:
    _print_remarks(published.remarks)
    if waiting := sum(len(result.unmarked) for result in now.counting):
        print(f"{waiting} written answer(s) need a mark: run `blr mark {out}`, or fill in")
        print(f"  {out / manual.NAME}. There a row needs just a student, a task and a score.")
    if published.upload:
        print(f"Upload {out / published.upload.name} ({published.upload.summary}).")
    if (out / returning.ZIP).exists():
        print(f"The marked notebooks are in {out / returning.ZIP}.")
    print(f"See {out / 'report.html'}")


def _print_remarks(remarks: list[Remark]) -> None:
    if remarks:
        print("Needs a look:")
    for student, remark in remarks[:MOST_PRINTED]:
        text = f"{student}: {remark}" if student else remark
        print("  " + "".join(c if c.isprintable() else "?" for c in text))
    if len(remarks) > MOST_PRINTED:
        print(f"  and {len(remarks) - MOST_PRINTED} more.")
