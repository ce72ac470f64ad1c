"""Reading text however it was saved, and writing so that no one's work is ever replaced.

Every command writes through `write`, and must say which contents it may replace. `blr build` names
those that it has just read and carried over. The others keep a list of what they made: `MadeFiles`.
"""

import hashlib
import io
import json
import os
import threading
import zipfile
from collections.abc import Collection, Mapping
from pathlib import Path

from blrcourse.errors import CourseError

LIST_NAME = ".blr-made.json"
DIGEST_LENGTH = 20  # hexadecimal digits
_PLAIN_MODE = 0o100644
_SCRIPT_MODE = 0o100755


def text(data: bytes) -> str:
    """The text of a file in UTF-8, in UTF-16 with its byte-order mark, or in Windows' Latin."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def digest(content: str | bytes) -> str:
    """A short name for these contents."""
    return hashlib.sha256(_bytes(content)).hexdigest()[:DIGEST_LENGTH]


def zipped(contents: Mapping[str, bytes]) -> bytes:
    """A zip of these files. It has no dates, so the same files always give the same bytes."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in contents.items():
            info = zipfile.ZipInfo(name)
            mode = _SCRIPT_MODE if content.startswith(b"#!") else _PLAIN_MODE
            info.external_attr = mode << 16
            archive.writestr(info, content, zipfile.ZIP_DEFLATED, compresslevel=1)
    return file.getvalue()


def write(path: Path, content: str | bytes, replacing: Collection[str] = ()) -> bool:
    """Put `content` at `path` in one step. True if that changed anything.

    A file that is there already must have one of the digests in `replacing`.
    """
    data = _bytes(content)
    if _is_there(path, data):
        return False
    _replace(path, data, replacing)
    return True


def require_free(path: Path, content: str | bytes) -> None:
    """Raise if something other than `content` is at `path`."""
    if not _is_there(path, _bytes(content)):
        _require_replaceable(path, ())


class MadeFiles:
    """The files that one command has made in a folder, by their names below it."""

    def __init__(self, folder: Path, command: str, list_name: str = LIST_NAME) -> None:
        self.folder = folder
        self._list = folder / list_name
        self._lock = threading.Lock()
        self._all: dict[str, dict[str, list[str]]] = {}
        self._list_digests = []
        if self._list.is_file():
            data = self._list.read_bytes()
            self._list_digests = [digest(data)]
            try:
                self._all = {k: dict(v) for k, v in json.loads(data)["made by"].items()}
            except (ValueError, KeyError, TypeError, AttributeError):
                raise CourseError(f"{self._list} is damaged; move it away.") from None
        self._made = self._all.setdefault(command, {})

    @property
    def names(self) -> list[str]:
        return list(self._made)

    def path(self, name: str) -> Path:
        """Where a file goes. Its name is in UTF-8, as links to it are, whatever the locale."""
        return self.folder / os.fsdecode(name.encode(errors="surrogateescape"))

    def can_write(self, name: str) -> bool:
        """Whether the place is free, or holds what this command put there."""
        path = self.path(name)
        return not os.path.lexists(path) or _holds(path, self._made.get(name, ()))

    def require_free(self, *names: str) -> None:
        """Raise now, before any long work, if one of these could not be written."""
        for name in names:
            _require_replaceable(self.path(name), self._made.get(name, ()))
            if self.path(name).is_file():  # On Windows, even this fails if the file is open.
                _put_in_place(self.path(name), self.path(name))

    def adopt(self, name: str) -> None:
        """Count the file as this command's own. The caller has put a copy of it aside."""
        self._made[name] = [digest(self.path(name).read_bytes())]

    def write(self, contents: Mapping[str, str | bytes]) -> None:
        """Write all of these or, if one would replace someone's work, none."""
        encoded = {name: _bytes(content) for name, content in contents.items()}
        digests = {name: digest(data) for name, data in encoded.items()}
        with self._lock:
            self._follow_changes_of_case(encoded.keys())
            changed = [name for name in encoded if not _is_there(self.path(name), encoded[name])]
            self.require_free(*changed)
            # Listed first, beside the version before, so that an interruption disowns nothing.
            for name, new in digests.items():
                before = [known for known in self._made.get(name, []) if known != new]
                self._made[name] = [*before, new]
            self._save_list()
            for name in changed:
                _replace(self.path(name), encoded[name], self._made[name])
            for name, new in digests.items():
                self._made[name] = [new]
            self._save_list()

    def remove(self, *names: str) -> None:
        """Delete files that are out of date, unless someone has edited them."""
        for name in names:
            inside = self.path(name).resolve().is_relative_to(self.folder.resolve())
            if inside and self.can_write(name):
                self.path(name).unlink(missing_ok=True)
                del self._made[name]
        self._save_list()

    def _follow_changes_of_case(self, names: Collection[str]) -> None:
        """On Windows and macOS, the place of intro.html is that of an earlier Intro.html."""
        earlier = {name.casefold(): name for name in self._made if name not in names}
        for name in names:
            old = earlier.pop(name.casefold(), None)
            if old and _is_one_file(self.path(old), self.path(name)):
                _put_in_place(self.path(old), self.path(name))
                self._made[name] = self._made.pop(old)

    def _save_list(self) -> None:
        content = json.dumps({"made by": self._all}, indent=1)
        write(self._list, content, self._list_digests)
        self._list_digests = [digest(content)]


def _put_in_place(draft: Path, path: Path) -> None:
    try:
        draft.replace(path)
    except PermissionError:  # Windows replaces no file that is open.
        raise PermissionError(
            f"{path} could not be replaced. If another program has it open, close it and try again."
        ) from None


def _is_one_file(one: Path, other: Path) -> bool:
    return one.exists() and other.exists() and one.samefile(other)


def _bytes(content: str | bytes) -> bytes:
    return content.encode(errors="replace") if isinstance(content, str) else content


def _is_there(path: Path, data: bytes) -> bool:
    return path.is_file() and path.stat().st_size == len(data) and path.read_bytes() == data


def _replace(path: Path, data: bytes, replacing: Collection[str]) -> None:
    _require_replaceable(path, replacing)
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        _put_in_place(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def _holds(path: Path, digests: Collection[str]) -> bool:
    return path.is_file() and digest(path.read_bytes()) in digests


def _require_replaceable(path: Path, digests: Collection[str]) -> None:
    if not os.path.lexists(path) or _holds(path, digests):
        return
    if path.is_dir():
        raise CourseError(f"{path} is a folder, where a file was to be written.")
    why = "has been edited since blr last saw it" if digests else "was not made by this command"
    raise CourseError(f"{path} {why}, so it was left alone. Move it away, or write elsewhere.")
