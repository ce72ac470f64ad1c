"""Doing one job on each of several notebooks, a few at a time. A failure stops no other."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from blrcourse.errors import CourseError

NOTEBOOKS_AT_ONCE = min(os.process_cpu_count() or 1, 4)


def attempts[Item, Result](
    items: Sequence[Item], work: Callable[[Item], Result]
) -> Iterator[tuple[Item, Result | CourseError]]:
    """Each item, in order, with what `work` made of it or with why it could not."""

    def attempt(item: Item) -> Result | CourseError:
        try:
            return work(item)
        except (CourseError, OSError) as error:
            return CourseError(error)
        except Exception as error:  # Anything at all can come out of someone's notebook.
            return CourseError(f"unexpected {type(error).__name__}: {error}")

    with ThreadPoolExecutor(NOTEBOOKS_AT_ONCE) as pool:
        yield from zip(items, pool.map(attempt, items))


def report_each[Item](
    items: Sequence[Item], work: Callable[[Item], str], name_of: Callable[[Item], str]
) -> bool:
    """Print what `work` says of each item, after how far the job has got. True if none failed."""
    failures = 0
    for number, (item, result) in enumerate(attempts(items, work), 1):
        if isinstance(result, CourseError):
            failures += 1
            result = f"{name_of(item)}: {result}"
        progress = f"[{number}/{len(items)}] " if len(items) > 1 else ""
        print(progress + result, flush=True)
    if failures and len(items) > 1:
        print(f"{failures} of {len(items)} failed.")
    return not failures


def label(notebook: Path) -> str:
    return f"{notebook.parent.name}/{notebook.stem}"
