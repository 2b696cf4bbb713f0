"""The solver of Order and Chaos. docs/engine.md teaches its ideas with examples."""
