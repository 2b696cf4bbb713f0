"""This package solves Order and Chaos. docs/engine.md teaches its ideas with examples."""
