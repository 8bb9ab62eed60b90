"""Tables of more than two variables: which are taken, their gaps, their limits, and images."""

import io

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_wine

from pcasom.datasets import TooManyRows, read_points, read_table

BIRDS = """id,kind,wing,mass,age,eggs
1,owl,30.5,400,2,
2,jay,18,NA,1,
3,owl,29,380,4,
4,jay,17,160,3,5
"""


def as_csv(values, header=""):
    text = io.StringIO()
    np.savetxt(text, values, "%.10g", ",", header=header, comments="")
    return text.getvalue()


def taken(text, **options):
    table = read_table(text)
    return table.take(table.roles.variables, table.roles.colour, table.roles.name, **options)


@pytest.fixture
def birds(tmp_path):
    (tmp_path / "birds.csv").write_text(BIRDS)
    return tmp_path / "birds.csv"


def test_all_means_every_variable_that_does_not_cost_most_of_the_rows(birds):
    with pytest.warns(UserWarning, match="their gaps: “eggs”.*missing value: 1 of 4"):
        assert read_points(birds, columns="all").tolist() == [
            [30.5, 400, 2],
            [29, 380, 4],
            [17, 160, 3],
        ]


def test_columns_come_in_the_order_asked_for(birds):
    assert read_points(birds, columns=["age", 2, "id"], skip=[3, 4, 5]).tolist() == [[2, 30.5, 1]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"columns": "wing"}, "list of names"),
        ({"columns": "all", "x": 2}, "x and y, or else"),
        ({"columns": ["wing"]}, "at least two"),
        ({"columns": ["wing", "kind"]}, "does not hold numbers"),
        ({"columns": ["wing", "tail"]}, "no column 'tail'"),
    ],
)
def test_wrong_columns_are_refused(birds, arguments, message):
    with pytest.raises(ValueError, match=message):
        read_points(birds, **arguments)


def test_classes_and_names_stay_with_their_rows():
    found = taken(BIRDS).point_set
    assert (found.row_names, found.colours.tolist()) == (("1", "3", "4"), [2, 2, 1])


def test_scattered_gaps_never_cost_more_than_half_of_the_rows():
    values = np.random.RandomState(0).uniform(size=(200, 40))
    values[values < 0.05] = np.nan
    picked = taken(as_csv(values))
    assert picked.left_out <= 100
    assert 10 < picked.point_set.variables < 40


@pytest.mark.parametrize("named", [False, True])
def test_wine_has_its_cultivar_first(named):
    wine = load_wine()
    header = ",".join(["Wine", *wine.feature_names]) * named
    found = taken(as_csv(np.column_stack([wine.target + 1, wine.data]), header)).point_set
    np.testing.assert_array_equal(found.points, wine.data)
    np.testing.assert_array_equal(found.colours, wine.target + 1)


@pytest.mark.parametrize("place", [None, 0, 64])
@pytest.mark.parametrize("names", [None, "{}", "pixel_{}", "V{}"])
def test_digits_are_images_with_ten_classes(place, names):
    digits = load_digits()
    images, target = digits.data[:200], digits.target[:200]
    values = images if place is None else np.insert(images, place, target, axis=1)
    header = [names.format(n) for n in range(64)] if names else []
    if header and place is not None:
        header.insert(place, "target")
    found = taken(as_csv(values, ",".join(header))).point_set
    np.testing.assert_array_equal(found.points, images)
    np.testing.assert_array_equal(found.colours, 0 * target if place is None else target + 1)
    assert found.image == (8, 8)


def test_784_pixels_are_images_and_64_measurements_are_not():
    rng = np.random.RandomState(0)
    pixels = rng.randint(256, size=(20, 784)) * (rng.uniform(size=(20, 784)) < 0.2)
    assert taken(as_csv(pixels)).point_set.image == (28, 28)
    for values in (rng.uniform(size=(20, 64)), rng.randint(1, 6, size=(20, 64))):
        assert taken(as_csv(values)).point_set.image is None


@pytest.mark.slow
@pytest.mark.parametrize(("shape", "kept"), [((1001, 1000), (1000, 1000)), ((5, 1200), (5, 1000))])
def test_beyond_the_limits_a_sample_is_offered(shape, kept):
    values = np.arange(np.prod(shape)).reshape(shape) * 7 % 1009 + 0.5
    values[:, 0] = np.arange(shape[0]) + 0.5
    table = read_table(as_csv(values, ",".join(f"v{n}" for n in range(shape[1]))))
    with pytest.raises(TooManyRows, match=f"{shape[0]:,} points of {shape[1]:,} variables"):
        table.take(table.roles.variables)
    found = table.take(table.roles.variables, sample=True).point_set
    assert found.points.shape == kept
    rows = {row.tobytes() for row in values[:, [int(name[1:]) for name in found.names]].copy()}
    assert all(row.tobytes() in rows for row in found.points)
