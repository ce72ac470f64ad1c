"""Listing what was handed in. A zip is read where it lies: nothing is ever extracted."""

import contextlib
import io
import os
import time
import zipfile
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from blrcourse.errors import CourseError

MOST_FILES = 50_000
MOST_BYTES = 8 * 2**30
LARGEST_FILE = 50 * 2**20
MOST_INSIDE = 1_000  # Files in a zip that one student handed in.
MOST_BYTES_INSIDE = 200 * 2**20
UTF8_NAMES = 0x800  # A flag of the zip format.


@dataclass(frozen=True)
class Entry:
    """One file. `path` has forward slashes; `time` is its local time as (year, …, second)."""

    path: str
    size: int
    time: tuple[int, ...]
    _read: Callable[[], bytes]

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]

    @property
    def is_litter(self) -> bool:
        """Whether it was left by an operating system or an editor, not made by a person."""
        parts = [part for part in self.path.split("/") if part not in (".", "..")]
        known = ("__MACOSX", "__pycache__", "Thumbs.db", "desktop.ini")
        return any(part in known or part.startswith(".") for part in parts)

    def read(self) -> bytes:
        if self.size > LARGEST_FILE:
            raise CourseError(f"It is larger than {LARGEST_FILE >> 20} MB.")
        try:
            return self._read()
        except Exception as error:  # Each way of compressing, or encrypting, fails in its own way.
            raise CourseError(f"It cannot be read: {error}") from None


@contextlib.contextmanager
def entries(source: Path, skip: Collection[Path], *, whole: bool = False) -> Iterator[list[Entry]]:
    """Every file of a folder or a zip, but for those in `skip`; or a single notebook.

    With `whole`, a zip is one file.
    """
    if source.is_dir():
        yield _in_folder(source, {path.resolve() for path in skip})
    elif not source.exists():
        raise CourseError(f"There is no folder or file {source}.")
    elif not whole and is_zip(source):
        with _open(source, source.name) as archive:
            yield _in_zip(archive, "", MOST_FILES, MOST_BYTES)
    else:
        yield [_on_disk(source.resolve(), source.name)]


def is_called(path: str, name: str) -> bool:
    """Whether `name` is this file's path, or the end of it, or that of the zip that it is in."""
    return f"/{name}/" in f"/{path}/"


def is_zip(path: Path) -> bool:
    return path.is_file() and (path.suffix.lower() == ".zip" or zipfile.is_zipfile(path))


def unpacked(entry: Entry) -> list[Entry]:
    """The files of a zip that a student handed in."""
    archive = _open(io.BytesIO(entry.read()), entry.name)
    return _in_zip(archive, f"{entry.path}/", MOST_INSIDE, MOST_BYTES_INSIDE)


def _open(file: Path | io.BytesIO, name: str) -> zipfile.ZipFile:
    try:
        return zipfile.ZipFile(file)
    except zipfile.BadZipFile, ValueError, NotImplementedError:
        raise CourseError(f"{name} is not a zip file, or is damaged.") from None


def _in_zip(archive: zipfile.ZipFile, prefix: str, most: int, most_bytes: int) -> list[Entry]:
    members = [info for info in archive.infolist() if not info.filename.endswith(("/", "\\"))]
    size = sum(info.file_size for info in members)
    if len(members) > most or size > most_bytes:
        raise CourseError(
            f"The zip holds {len(members):,} files and {size >> 20:,} MB; "
            f"the limits are {most:,} files and {most_bytes >> 20:,} MB."
        )

    def read(info: zipfile.ZipInfo) -> bytes:
        if info.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError("only ordinary zip compression is accepted")  # Others have no bound.
        with archive.open(info) as file:
            return file.read(info.file_size + 1)

    return [Entry(prefix + _name(i), i.file_size, i.date_time, partial(read, i)) for i in members]


def _name(info: zipfile.ZipInfo) -> str:
    """Many zips hold UTF-8 names without saying so, and those are then read as DOS's."""
    name = info.filename
    if not info.flag_bits & UTF8_NAMES:
        with contextlib.suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return name.replace("\\", "/").lstrip("/")


def _in_folder(source: Path, skip: Collection[Path]) -> list[Entry]:
    found: list[Entry] = []

    def refuse(error: OSError) -> None:
        raise error

    top = source.resolve()
    for folder, folders, names in os.walk(top, onerror=refuse):
        here = Path(folder)
        folders[:] = sorted(name for name in folders if here / name not in skip)
        names = [name for name in names if here / name not in skip]
        links = [name for name in folders if (here / name).is_symlink()]
        for name in sorted(names + links):
            file = here / name
            found.append(_on_disk(file, file.relative_to(top).as_posix()))
        if len(found) > MOST_FILES:
            raise CourseError(f"{source} holds more than {MOST_FILES:,} files, which is the limit.")
    return found


def _on_disk(file: Path, path: str) -> Entry:
    def read() -> bytes:
        if file.is_symlink() or not file.is_file():  # A link could lead to the teacher's own files.
            raise ValueError("it is a link or a device, not a plain file")
        return file.read_bytes()

    status = file.lstat()
    when = (*time.localtime(status.st_mtime)[:6], status.st_mtime_ns % 10**9)
    return Entry(os.fsencode(path).decode(errors="replace"), status.st_size, when, read)
