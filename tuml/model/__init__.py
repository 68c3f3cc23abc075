"""From the features of cells to their roles."""
