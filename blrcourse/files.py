"""Writing a file so that an interruption leaves the earlier one whole."""

import os
from pathlib import Path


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
