"""The solver of m,n,k, in which each side wants a line of its own mark."""
