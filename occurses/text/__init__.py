"""This package plays in lines of text: by the strict protocol, or in words for a screen reader."""
