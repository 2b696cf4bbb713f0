"""A game on two machines. docs/network.md has the lines that they exchange."""
