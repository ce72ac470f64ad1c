"""The `blr` command. Subcommands are imported lazily, so that the help appears at once."""

import argparse
import dataclasses
import io
import sys
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path

from blrcourse.errors import CourseError
from blrcourse.layout import USUAL_COPY
from blrcourse.running.limits import GIB, Limits
lazy from blrcourse.commands.build import build
lazy from blrcourse.commands.check import check
lazy from blrcourse.commands.grade import grade
lazy from blrcourse.commands.lab import lab
lazy from blrcourse.commands.mark import open_desk
lazy from blrcourse.commands.new import new
lazy from blrcourse.commands.packing import autograder, handout
lazy from blrcourse.commands.practise import practise
lazy from blrcourse.commands.site import site
lazy from blrcourse.commands.slides import slides
lazy from blrcourse.grading.batch import Settings
lazy from blrcourse.grading.policy import Policy


def _lab(args: argparse.Namespace) -> bool:
    options = []
    if args.no_browser:
        options.append("--no-browser")
    if args.port:
        options.append(f"--port={args.port}")
    return lab(args.dir, options, start=not args.copy_only)


def _check(args: argparse.Namespace) -> bool:
    return check(args.path, Limits(args.timeout))


def _practise(args: argparse.Namespace) -> bool:
    return practise(args.names, args.out)


def _slides(args: argparse.Namespace) -> bool:
    return slides(args.names, args.out, pdf=args.pdf)


def _site(args: argparse.Namespace) -> bool:
    return site(
        args.out,
        pdf=args.pdf,
        repository=args.repository,
        solutions=not args.no_solutions,
        sheets=args.sheets,
    )


def _grade(args: argparse.Namespace) -> bool:
    settings = Settings(
        seed=args.seed,
        jobs=args.jobs,
        limits=Limits(args.timeout, int(args.memory * GIB)),
        trust_code=args.trust_code,
        forget=args.forget,
        accept_changed=args.accept_changed,
    )
    remembered = [field.name for field in dataclasses.fields(Policy)]
    choices = {name: getattr(args, name, None) for name in remembered}
    given = {name: value for name, value in choices.items() if value is not None}
    return grade(args.submissions, args.out, settings, given)


def _mark(args: argparse.Namespace) -> bool:
    return open_desk(args.dir, args.port, open_browser=not args.no_browser)


def _new(args: argparse.Namespace) -> bool:
    return new(args.name, args.original)


def _handout(args: argparse.Namespace) -> bool:
    return handout(args.names, args.out)


def _gradescope(args: argparse.Namespace) -> bool:
    return autograder(args.names, args.out)


def _build(args: argparse.Namespace) -> bool:
    return build(args.names, check=args.check)


def _positive(text: str) -> float:
    if not 0 < float(text) < 1e6:
        raise argparse.ArgumentTypeError("must be a positive number, below a million")
    return float(text)


def _whole(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("must be a whole number, 1 or more")
    return int(text)


def _time(text: str) -> str:
    try:
        return text and str(datetime.strptime(text.replace("T", " "), "%Y-%m-%d %H:%M"))
    except ValueError:
        raise argparse.ArgumentTypeError('must be a time such as "2031-03-14 23:59"') from None


def _add_policy(grade: argparse.ArgumentParser) -> None:
    add = grade.add_argument_group("choices that DIR remembers").add_argument
    add("--gradebook", metavar="CSV", help="from Canvas, Moodle or Blackboard, to fill in")
    add("--column", help="the gradebook's column, if it has several assignments")
    add("--sheets", nargs="+", metavar="NAME", help="those that count, such as 05 06")
    add("--layout", choices=["folders", "files", "canvas"], help="what tells students apart")
    add("--attempt", nargs="+", metavar="WHICH", help="first, last (the default) or a file's name")
    add("--late-penalty", metavar="AMOUNT", help="points, or such as 10%% of those available")
    add("--due", type=_time, metavar="TIME", help="the deadline, for Blackboard's files")
    switch = argparse.BooleanOptionalAction
    add("--partial-credit", action=switch, help="for the right ones of a function's results")
    add("--with-solutions", action=switch, help="put model answers in the returned notebooks")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="blr", description="A course on Bayesian linear regression. Start with `blr lab`."
    )
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: object, about: str, *aliases: str) -> argparse.ArgumentParser:
        description = about[0].upper() + about[1:] + "."
        sub = commands.add_parser(name, aliases=aliases, help=about, description=description)
        sub.set_defaults(run=run)
        return sub

    lab = command("lab", _lab, "copy the course to a folder of your own and open it in JupyterLab")
    lab.add_argument(
        "dir", nargs="?", type=Path, default=USUAL_COPY, metavar="DIR", help="default: %(default)s"
    )
    lab.add_argument("--no-browser", action="store_true", help="print the address; do not open it")
    lab.add_argument("--port", type=int, help="default: the first free one from 8888")
    lab.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")

    check = command("check", _check, "run your exercise sheets and show your progress by task")
    check.add_argument(
        "path", nargs="?", type=Path, metavar="PATH", help="05, a file or a folder; default: all"
    )

    about = "write a short new sheet with fresh numbers"
    practise = command("practise", _practise, about, "practice")
    practise.add_argument(
        "names", nargs="*", metavar="NAME", help="such as 04 05; default: all that you have reached"
    )
    practise.add_argument("--out", type=Path, metavar="DIR", help="default: practice, in your copy")

    slides = command("slides", _slides, "turn lectures into decks that work offline")
    slides.add_argument(
        "names", nargs="*", metavar="NAME", help="05, 05_posterior or a file; default: all"
    )
    slides.add_argument("--out", type=Path, default="slides", metavar="DIR", help="default: slides")
    slides.add_argument("--pdf", action="store_true", help="also print each deck, a slide a page")

    add = command("site", _site, "turn the course into a site that needs no Python").add_argument
    add("--out", type=Path, default="site", metavar="DIR", help="default: site")
    add("--pdf", action="store_true", help="also print it as one book")
    add("--repository", metavar="URL", help="add copies for Colab that install from this git URL")
    add("--no-solutions", action="store_true", help="leave out the sheets' worked solutions")
    add("--sheets", nargs="+", default=[], metavar="NAME", help="private sheets to add, unsolved")

    new = command("new", _new, "start a private sheet in this folder")
    new.add_argument("name", metavar="NAME", help="such as week5")
    about = "vary this one, such as 05; default: a small template"
    new.add_argument("--from", dest="original", metavar="SHEET", help=about)

    grade = command("grade", _grade, "mark a class: grades, feedback and a report")
    add = grade.add_argument
    add("submissions", type=Path, metavar="SUBMISSIONS", help="a folder, or a platform's zip")
    add("--out", type=Path, required=True, metavar="DIR", help="where the results go")
    _add_policy(grade)
    add("--forget", nargs="+", default=[], metavar="STUDENT", help="drop these from DIR's class")
    add("--accept-changed", action="store_true", help="keep your marks on answers that changed")
    add("--seed", type=_whole, help="for the hidden inputs; default: that of DIR, or a new one")
    add("--jobs", type=_whole, metavar="N", help="submissions at a time; default: one a core")
    about = "for each student; default: %(default)g"
    add("--memory", type=_positive, default=Limits.memory / GIB, metavar="GIB", help=about)
    add("--trust-code", action="store_true", help="run students' code with no isolation")
    for sub in check, grade:
        about = "seconds of computing for each answer or statement; default: %(default)g"
        sub.add_argument(
            "--timeout", type=_positive, default=Limits.seconds, metavar="S", help=about
        )

    mark = command("mark", _mark, "mark written answers, and change any mark, in the browser")
    mark.add_argument("dir", type=Path, metavar="DIR", help="the --out folder of blr grade")
    mark.add_argument("--no-browser", action="store_true", help="print the address; do not open it")
    mark.add_argument("--port", type=int, default=0, help="default: any free one")

    for name, run, about, out in (
        ("handout", _handout, "pack sheets for students, without solutions", "handout.zip"),
        ("gradescope", _gradescope, "pack an autograder for Gradescope", "autograder.zip"),
    ):
        sub = command(name, run, about)
        sub.add_argument("names", nargs="+", metavar="NAME", help="05 or 05_posterior")
        sub.add_argument("--out", type=Path, default=out, metavar="ZIP", help=f"default: {out}")

    build = command("build", _build, "sync each .py with its .ipynb, store outputs, make exercises")
    build.add_argument("names", nargs="*", metavar="NAME", help="05 or 05_posterior; default: all")
    build.add_argument("--check", action="store_true", help="only report what is stale")
    return parser


def main(argv: Sequence[str] | None = None) -> int:
    """Run the command; the result is its exit status."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # A student's text can hold anything.
    args = _parser().parse_args(argv)
    try:
        return 0 if args.run(args) else 1
    except (CourseError, OSError) as error:
        print(f"blr: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
