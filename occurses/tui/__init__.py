"""The full screen. Only `terminal` touches curses, and the rest makes frames."""
