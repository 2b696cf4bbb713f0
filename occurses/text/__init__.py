"""Lines of text in place of a screen: the strict protocol, and the spoken mode."""
