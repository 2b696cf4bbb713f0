"""The entry point of `python -m occurses`."""

from .cli import main

if __name__ == "__main__":
    raise SystemExit(main())
