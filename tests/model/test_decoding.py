import numpy as np
from pages import grid_of, rows

from tuml.features import Cells
from tuml.model.decoding import decode

SURE = {letter: np.where(np.arange(5) == n, 0.96, 0.01) for n, letter in enumerate("TCRBN")}
LEANING = {letter.lower(): (SURE[letter] * 3 + sum(SURE.values())) / 8 for letter in SURE}


def decoded(*lines):
    """Each cell's text is its likeliest role: a capital where the classifier is sure, else a small letter."""
    cells = Cells([grid_of(rows(*lines))])
    probabilities = np.array([(SURE | LEANING)[text] for text in cells.texts]).T
    return "".join("TCRBN"[label] for label in decode(cells, probabilities))


def test_a_doubtful_cell_follows_its_row_and_its_column():
    assert decoded("C|b|C", "R|B|B", "b|c|B", "R|r|B") == "CCC" + "RBB" * 3


def test_a_unit_line_may_stand_in_a_header_row():
    assert decoded("T|C|C", "R|B|B") == "TCCRBB"


def test_a_table_keeps_a_body_cell():
    assert "B" in decoded("C|C", "c|c")


def test_a_row_that_gives_the_only_body_cell_has_no_column_header():
    assert "C" not in decoded("C|c")
