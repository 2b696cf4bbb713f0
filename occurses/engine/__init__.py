"""The computer player. It does no input or output, and is imported only when needed."""
