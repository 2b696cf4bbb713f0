"""The migration of saved files from AppData, where releases up to 1.2 kept them on Windows."""

import filecmp
import shutil
from contextlib import suppress
from functools import cache
from pathlib import Path

from .disk import make_private_folder

STORE_COPIES = "Packages/PythonSoftwareFoundation.Python*/LocalCache/Local/occurses"


@cache
def move_out_of_app_data(app_data: str, folder: str) -> None:
    """Move the files that releases up to 1.2 stored in AppData into `folder`.

    Each Python from the Microsoft Store has a copy of its own there. The cache makes this happen
    only once in a run.
    """
    for old_folder in [*sorted(Path(app_data).glob(STORE_COPIES)), Path(app_data, "occurses")]:
        for file in list(old_folder.rglob("*")):
            with suppress(OSError):  # The next run tries again.
                if file.is_file():
                    _move(file, Path(folder, file.relative_to(old_folder)))


def _move(file: Path, wanted: Path) -> None:
    """Move a file to `wanted`. If a different file is there, use a name such as "a-2.txt"."""
    make_private_folder(wanted.parent)
    target, number = wanted, 1
    while target.exists() and not filecmp.cmp(file, target, shallow=False):
        number += 1
        target = wanted.with_stem(f"{wanted.stem}-{number}")
    shutil.move(file, target)
