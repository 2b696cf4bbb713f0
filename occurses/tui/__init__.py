"""The full screen. Only `terminal` touches curses; the rest turns events into frames."""
