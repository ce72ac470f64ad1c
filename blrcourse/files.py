"""Reading text however it was saved, and writing so that an interruption loses nothing."""

import os
from pathlib import Path


def text(data: bytes) -> str:
    """The text of a file in UTF-8, in UTF-16 with its byte-order mark, or in Windows' Latin."""
    from bs4.dammit import UnicodeDammit

    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def write(path: Path, content: str | bytes) -> bool:
    """Replace `path` in one step, unless it holds `content` already. True if it changed."""
    data = content.encode() if isinstance(content, str) else content
    if path.is_file() and path.read_bytes() == data:
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
    return True
