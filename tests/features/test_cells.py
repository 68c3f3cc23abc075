import numpy as np
import pytest
from pages import grid_of, rows

from training_data.generator import generate
from tuml.features import DEFAULT_EXTRACTORS, Cells
from tuml.features import wording as kinds
from tuml.features.wording import wording


def test_spacers_and_lone_signs_leave_the_columns_that_a_reader_sees():
    cells = Cells([grid_of(rows("||<td colspan=3>2031", "", "Sales||$|9,410|", "Loss||<td colspan=2>(30|)"))])
    assert list(zip(cells.texts, cells.top.tolist(), cells.first.tolist(), strict=True)) == [
        ("2031", 0, 1),
        ("Sales", 1, 0),
        ("9,410", 1, 1),
        ("Loss", 2, 0),
        ("(30", 2, 1),
    ]
    assert [cells.texts[cell] for cell in cells.above] == ["2031", "Sales", "2031", "Sales", "9,410"]


@pytest.mark.parametrize("extractor", DEFAULT_EXTRACTORS)
def test_a_tables_features_are_the_same_beside_other_tables(extractor):
    grids = [grid for record in generate(30, seed=3) if (grid := grid_of(record["html"])).filled]
    together, apart = extractor(Cells(grids)), [extractor(Cells([grid])) for grid in grids]
    for name, values in together.items():
        np.testing.assert_array_equal(values, np.concatenate([features[name] for features in apart]), name)


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("(1,730)", kinds.NUMBER),
        ("2019-20", kinds.YEAR),
        ("June 30, 2024", kinds.DATE),
        ("n/a", kinds.NO_VALUE),
        ("12 kg", kinds.MEASURE),
        ("AB-1042", kinds.CODE),
        ("Net sales", kinds.WORDS),
    ],
)
def test_kinds_of_text(text, kind):
    assert wording(text).kind == kind
