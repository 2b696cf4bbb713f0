"""Play in lines of text: plain mode for scripts, and the spoken mode for a screen reader."""
