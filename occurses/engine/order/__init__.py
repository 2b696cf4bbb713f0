"""The solver for Order and Chaos. docs/engine.md teaches its ideas."""
