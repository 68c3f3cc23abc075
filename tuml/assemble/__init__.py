"""From labelled cells to finished tables, by rule."""
