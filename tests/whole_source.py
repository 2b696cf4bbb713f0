"""Adds the docs and the tests to the source distribution, in place of a MANIFEST.in."""

from pathlib import Path

from setuptools.command.sdist import sdist


class whole_source(sdist):  # a command is named as its module
    def make_distribution(self):
        for path in sorted([*Path("docs").rglob("*"), *Path("tests").rglob("*")]):
            if path.is_file() and "__pycache__" not in path.parts:
                self.filelist.append(str(path))
        self.filelist.remove_duplicates()
        super().make_distribution()
