"""A line of text between two machines that survives a dropped connection. See docs/network.md."""
