"""The names of the automatic saves' files.

No name is used twice. So when one state folder is copied over another, two files that meet under
one name hold the same, and nothing is overwritten.
"""

import os
import re

from .settings import ID

NOTES = "study-"  # The id of a save of notes is this, and then the fingerprint of their file.
ENDING = ".txt"
OWN_NAME = re.compile(rf"({NOTES})?(?P<id>{ID})\.[0-9a-f]{{8}}\.txt")
ID_IN_NAME = re.compile(
    rf"""
    (?: {NOTES} )?
    (?: \d{{4}}-\d\d-\d\d-\d{{6}}-[0-9a-f]{{8}}   # as every release has made them
      | \b [0-9a-f]{{16}} \b                      # a fingerprint
    )
    """,
    re.VERBOSE,
)


def new_name(save_id: str) -> str:
    return f"{save_id}.{os.urandom(4).hex()}{ENDING}"


def id_in_name(name: str) -> str | None:
    """Find a save's id in a file name such as "Copy of ID.txt". Return None if it has none."""
    found = ID_IN_NAME.search(name)
    return found[0] if found else None
