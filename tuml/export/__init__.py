"""Results in other shapes. Every export reads the result only."""
