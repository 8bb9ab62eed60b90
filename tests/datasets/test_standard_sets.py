"""The standard sets: what each is meant to be, and that none ever changes."""

import hashlib

import numpy as np
import pytest
from sklearn.datasets import load_digits, load_iris, load_wine

from pcasom.datasets import DESK_HEIGHT, DESK_WIDTH, SHAPES, STANDARD, standard

# Links name these sets. A set may be added here, but no line may change.
FINGERPRINTS = {
    "spiral": "5d04574816c3c546",
    "s-horizontal": "74727b4afbc820f6",
    "s-vertical": "9f6d0b2dba974543",
    "horseshoe": "c4690e482696bc14",
    "arc": "79b30fd43a722436",
    "line": "b6730ab37cca803b",
    "ellipse": "13687eb89fb507ae",
    "ring": "adb1d2761d386111",
    "zigzag": "0b2324a469ee921c",
    "cross": "80756a3ca523e9e8",
    "tree": "fafa920c3abe676a",
    "two-blobs": "4f167ed8b4001c13",
    "pearson": "67a1b0091b299a07",
    "penguins": "da79f1390c26561e",
    "penguin-mass": "fbdb0b0db75c2ad7",
    "penguin-mass-kg": "518bb2877d6d0be7",
    "iris": "e86128c3176b2204",
    "anscombe-1": "7802feb8a359f176",
    "anscombe-2": "05f6265d35c404e8",
    "anscombe-3": "b37a7d2ad7a34c19",
    "anscombe-4": "ea964fdc7b2670f7",
    "auto-mpg": "dd98be8803b46836",
    "square": "385780870033b306",
    "slab": "b9fe2d8b214a9707",
    "swiss-roll": "a0d52b152ce6db6c",
    "colours": "b28a18b3b086763e",
    "iris-all": "45c68f4b21f022dd",
    "penguins-all": "4f6248a4327b4fc0",
    "wine": "b4c79524bed73db1",
    "digits": "1a2af9b7a1ff9832",
    "parallel-clouds": "78a04021efda1dcb",
    "three-clouds": "b59a3b3f2953095d",
    "sheared-square": "ca6584c99e967068",
    "slanted-cross": "6554828411ac9ab0",
    "two-signals": "036ffc1779976636",
}


def fingerprint(point_set):
    # Six decimals, because sine and cosine differ in the last bit between machines.
    rounded = np.rint(point_set.points * 1e6).astype("<i8")
    return hashlib.sha256(rounded.tobytes() + point_set.colours.tobytes()).hexdigest()[:16]


def test_no_set_has_changed():
    assert {name: fingerprint(entry.load()) for name, entry in STANDARD.items()} == FINGERPRINTS


@pytest.mark.parametrize("name", SHAPES)
def test_a_shape_fills_the_desk_and_leaves_room_for_the_tableau(name):
    points = standard(name)
    assert 200 <= len(points) <= 1000
    assert ((points > 10) & (points < (DESK_WIDTH - 10, DESK_HEIGHT - 10))).all()
    assert (np.ptp(points, axis=0) / (DESK_WIDTH, DESK_HEIGHT)).max() > 0.7
    assert not ((points[:, 0] > DESK_WIDTH - 150) & (points[:, 1] < 70)).any()


def test_the_spiral_follows_its_formula():
    s = np.sqrt(np.linspace(0.02**2, 1, 500))
    expected = 303 + 200j + 185 * s * np.exp(5j * np.pi * s)
    np.testing.assert_allclose(standard("spiral") @ (1, 1j), expected, rtol=1e-14)


def test_the_ring_has_no_preferred_direction():
    low, high = np.linalg.eigvalsh(np.cov(standard("ring").T))
    assert low == pytest.approx(high, rel=1e-12)


def first_axis_slope(points):
    x, y = np.linalg.eigh(np.cov(points.T)).eigenvectors[:, -1]
    return y / x


def test_pearsons_answer():
    points = standard("pearson")
    assert points.mean(axis=0) == pytest.approx([3.82, 3.70])
    assert first_axis_slope(points) == pytest.approx(-0.54556, abs=5e-6)


def test_penguin_bills():
    bills = STANDARD["penguins"].load()
    x, y = bills.points.T
    assert (bills.x_name, bills.y_name) == ("Bill length (mm)", "Bill depth (mm)")
    assert bills.colour_labels == ("", "Adelie", "Chinstrap", "Gentoo")
    assert np.bincount(bills.colours).tolist() == [0, 151, 68, 123]
    assert np.polyfit(x, y, 1)[0] == pytest.approx(-0.085, abs=5e-4)
    assert 1 / np.polyfit(y, x, 1)[0] == pytest.approx(-1.54, abs=5e-3)
    assert first_axis_slope(bills.points) == pytest.approx(-0.097, abs=5e-4)


def test_penguin_mass_differs_only_in_its_unit():
    np.testing.assert_array_equal(standard("penguin-mass") / (1, 1000), standard("penguin-mass-kg"))


def test_iris_matches_scikit_learn():
    iris, expected = STANDARD["iris"].load(), load_iris()
    np.testing.assert_array_equal(iris.points, expected.data[:, 2:])
    np.testing.assert_array_equal(iris.colours, expected.target + 1)


@pytest.mark.parametrize("number", "1234")
def test_anscombes_sets_share_one_regression_line(number):
    points = standard(f"anscombe-{number}")
    assert np.polyfit(*points.T, 1) == pytest.approx([0.5, 3], abs=3e-3)
    assert np.corrcoef(points.T)[0, 1] == pytest.approx(0.816, abs=1e-3)


@pytest.mark.parametrize(
    ("name", "load"), [("iris-all", load_iris), ("wine", load_wine), ("digits", load_digits)]
)
def test_whole_sets_match_scikit_learn(name, load):
    found, expected = STANDARD[name].load(), load()
    np.testing.assert_array_equal(found.points, expected.data)
    np.testing.assert_array_equal(found.colours, expected.target + 1)
    assert len(set(found.row_names)) == len(found.points)


def test_digits_are_images_labelled_with_their_digit():
    digits = STANDARD["digits"].load()
    np.testing.assert_array_equal(digits.points.reshape(-1, *digits.image), load_digits().images)
    assert digits.colour_labels == ("", *"0123456789")


def test_all_of_penguins_holds_the_planar_sets():
    both = np.hstack([standard("penguins"), standard("penguin-mass")])
    np.testing.assert_array_equal(standard("penguins-all"), both)


def test_the_slab_is_thin_though_no_pair_of_variables_shows_it():
    covariance = np.cov(standard("slab").T)
    assert np.linalg.eigvalsh(covariance) * 12 == pytest.approx([0.6**2, 6**2, 10**2], rel=0.1)
    for pair in ([0, 1], [0, 2], [1, 2]):
        assert np.linalg.eigvalsh(covariance[np.ix_(pair, pair)])[0] > 0.3


def test_the_swiss_roll_is_a_spiral_coloured_outwards():
    roll = STANDARD["swiss-roll"].load()
    place = roll.points[:, :2] @ (1, 1j)
    assert np.abs(np.angle(place / np.exp(1j * np.abs(place)))).max() < 0.7
    assert (np.diff([np.abs(place[roll.colours == part]).mean() for part in range(1, 6)]) > 1).all()


def test_random_colours_are_named_by_their_values():
    colours = STANDARD["colours"].load()
    assert colours.rgb
    assert [list(bytes.fromhex(name[1:])) for name in colours.row_names] == colours.points.tolist()


def test_every_set_declares_its_variables():
    assert all(entry.variables == entry.load().variables for entry in STANDARD.values())


def test_exactly_the_real_sets_carry_a_credit():
    generated = {name for name, entry in STANDARD.items() if not entry.credit}
    assert generated == {*SHAPES, "slab", "swiss-roll", "colours"}


def test_no_caller_can_change_a_set():
    shared = STANDARD["line"].load()
    assert shared is STANDARD["line"].load()
    assert not shared.points.flags.writeable
    assert not shared.colours.flags.writeable
    standard("line")[:] = 0
    assert standard("line").all()


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(ValueError, match="Choose from spiral, s-horizontal"):
        standard("spirl")
