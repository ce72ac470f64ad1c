"""What grading found, as data that is kept from one run to the next."""

from dataclasses import dataclass, field

from blrcourse.checking.verdict import Verdict

Remark = tuple[str, str]  # The student, or "" for the whole class, and what to look at.


@dataclass(frozen=True)
class Delivery:
    """What a platform says of a file: whether it was `late`, or else its `time`, in ISO form.

    `address` is the name, or the start of the name, by which the platform takes feedback on it.
    """

    late: bool = False
    time: str = ""
    address: str = ""


@dataclass(frozen=True)
class Fate:
    """What became of one file. `worrying` asks the teacher to look; `advice` is for them alone."""

    file: str
    outcome: str
    worrying: bool = False
    advice: str = ""
    is_of_unknown_sheet: bool = False

    @property
    def for_the_teacher(self) -> str:
        return f"{self.outcome} {self.advice}".rstrip()


@dataclass
class WrittenAnswer:
    """Markdown, in which `picture:0` links to the first of `pictures`, each a data URI."""

    text: str = ""
    pictures: list[str] = field(default_factory=list)


@dataclass
class Work:
    """One student's work on one sheet. It has no `file` if they handed in none.

    Attributes
    ----------
    source
        The folder or zip that the file was in.
    contents, replaced
        A digest of the notebook with its side files, and of each that it has taken the place of.
    displaced
        The file of an earlier run that it has taken the place of, if any.
    chosen
        Whether the teacher named this file, in the run that graded it, as the attempt to grade.
    rule
        "first" or "last", if the rule for attempts chose it or would have.
    order
        It sorts the platform's files by attempt. One sent by hand has that of the one it replaces.
    by_hand
        Whether it came through no platform.
    fingerprint, passed_over
        A digest of its cells alone, and one of each other attempt that it was preferred to.
    notebook
        The name of its copy in the folder of marks.
    side_files
        The name of the copy of each of their own files that was put beside it, by its place.
    cells
        For each task that it holds, the number of the answer's last cell, counting from 1.
    origin
        The public sheet of which its sheet is a variant, if it is one.
    tasks
        A digest of the tasks that it was graded against.
    digests
        One of each answer, which tells whether a teacher's mark was given to this answer.
    notes
        What the teacher should look at. `remarks` are for the student too.
    missing
        The packages that it could not import.
    """

    sheet: str
    file: str = ""
    source: str = ""
    contents: str = ""
    replaced: list[str] = field(default_factory=list)
    displaced: str = ""
    chosen: bool = False
    rule: str = ""
    order: list[int] = field(default_factory=list)
    by_hand: bool = False
    fingerprint: str = ""
    passed_over: list[str] = field(default_factory=list)
    delivery: Delivery = field(default_factory=Delivery)
    notebook: str = ""
    side_files: dict[str, str] = field(default_factory=dict)
    cells: dict[str, int] = field(default_factory=dict)
    origin: str = ""
    tasks: str = ""
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    written: dict[str, WrittenAnswer] = field(default_factory=dict)
    digests: dict[str, str] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)


@dataclass
class HandIn:
    """All that one student handed in. `id` is the platform's, and `notes` are on who they are.

    `page_only` means that their diagnoses and written answers exist only on their feedback page.
    `called` is the name on their latest files, which a platform may have changed since the first.
    `timing` is the lateness of their latest file on the platform, even if that could not be read.
    """

    student: str
    id: str = ""
    works: dict[str, Work] = field(default_factory=dict)
    fates: list[Fate] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    page_only: bool = False
    called: str = ""
    timing: Delivery | None = None

    @property
    def has_a_file_by_hand(self) -> bool:
        """Whether one of their graded files came through no platform."""
        return any(work.by_hand for work in self.works.values())


@dataclass(frozen=True)
class Enrolled:
    """A student of the gradebook. `group` names the hand-in of their group, if it made one."""

    name: str
    id: str
    group: str = ""
