"""Care with the files that we write."""

from collections.abc import Iterable
from pathlib import Path


def make_way(paths: Iterable[Path], overwrite: bool) -> None:
    """Before any work is done, refuse to replace a file unless asked."""
    for path in paths:
        if path.is_dir():
            raise IsADirectoryError(f"{path} is a folder. Give the name of a file.")
        if blocker := next((parent for parent in path.parents if parent.is_file()), None):
            raise NotADirectoryError(f"{blocker} is a file, not a folder. Choose another place.")
        if path.exists() and not overwrite:
            raise FileExistsError(
                f"{path} exists. To replace it, pass overwrite=True (--overwrite)."
            )


def write(path: Path, content: str | bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
