"""This module starts the program for `python -m occurses`."""

from .cli import main

if __name__ == "__main__":
    raise SystemExit(main())
