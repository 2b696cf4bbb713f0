"""Lines of text in place of a screen: plain mode, and the commands that answer and end."""
