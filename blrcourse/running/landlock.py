"""Landlock, by which a Linux process gives up all files but those it names. See landlock(7)."""

import ctypes
import functools
import os
import struct
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

assert sys.platform == "linux"  # Type checkers then skip this module elsewhere.

# The same on every architecture.
_CREATE_RULESET = 444
_ADD_RULE = 445
_RESTRICT_SELF = 446
_NO_NEW_PRIVILEGES = 38
WRITE_FILE = 1 << 1
READ_FILE = 1 << 2
READ_DIR = 1 << 3
_REMOVE_AND_MAKE = 1 << 4 | 1 << 5 | 1 << 7 | 1 << 8  # Of folders and plain files.
_REFER = 1 << 13
_TRUNCATE = 1 << 14
OWN = WRITE_FILE | READ_FILE | READ_DIR | _REMOVE_AND_MAKE | _REFER | _TRUNCATE
NULL_DEVICE = WRITE_FILE | READ_FILE | _TRUNCATE
_ALL_RIGHTS = (_TRUNCATE << 1) - 1
_RIGHTS_BY_VERSION = {1: _REFER - 1, 2: _TRUNCATE - 1}  # Each of the next two added one.
_ASK_FOR_VERSION = 1
_PATH_BENEATH = 1

Rule = tuple[Path, int]


def version() -> int:
    """The kernel's Landlock version, or 0 if it has none."""
    try:
        return _call(_CREATE_RULESET, None, 0, _ASK_FOR_VERSION)
    except OSError:
        return 0


def readable(roots: Iterable[Path], hidden: list[Path]) -> list[Rule]:
    """Rules that allow reading all under `roots`, except what lies under `hidden`."""
    seen: set[Path] = set()

    def rules(path: Path) -> Iterator[Rule]:
        if path in seen or not path.exists() or any(path.is_relative_to(h) for h in hidden):
            return
        seen.add(path)
        if not path.is_dir():
            yield path, READ_FILE
        elif any(h.is_relative_to(path) for h in hidden):  # Rules only allow, so go round it.
            yield path, READ_DIR
            for child in path.iterdir():
                if not child.is_symlink():
                    yield from rules(child)
        else:
            yield path, READ_FILE | READ_DIR

    return [rule for root in roots for rule in rules(root.resolve())]


def restrict(rules: Iterable[Rule]) -> None:
    """From now on, this process can do with files only what `rules` allow."""
    known = _RIGHTS_BY_VERSION.get(version(), _ALL_RIGHTS)
    handled = struct.pack("Q", known)
    ruleset = _call(_CREATE_RULESET, handled, len(handled), 0)
    for path, access in rules:
        handle = os.open(path, os.O_PATH)
        _call(_ADD_RULE, ruleset, _PATH_BENEATH, struct.pack("=Qi", access & known, handle), 0)
        os.close(handle)
    _libc().prctl(*map(ctypes.c_ulong, (_NO_NEW_PRIVILEGES, 1, 0, 0, 0)))
    _call(_RESTRICT_SELF, ruleset, 0)
    os.close(ruleset)


def _call(*arguments: int | bytes | None) -> int:
    result = _libc().syscall(*(ctypes.c_long(a) if isinstance(a, int) else a for a in arguments))
    if result < 0:
        raise OSError(ctypes.get_errno(), f"Landlock: {os.strerror(ctypes.get_errno())}")
    return int(result)


@functools.cache
def _libc() -> ctypes.CDLL:
    return ctypes.CDLL(None, use_errno=True)
