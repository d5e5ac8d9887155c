import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.signal import find_peaks
from sklearn.neighbors import NearestNeighbors

from vecviz_lesson.fidelity import count_turns, neighbours_kept


def with_scikit_learn(vectors, pictures, k):
    true, seen = (
        NearestNeighbors().fit(rows).kneighbors(None, k)[1] for rows in (vectors, pictures)
    )
    return np.mean([len(set(a) & set(b)) / k for a, b in zip(true, seen, strict=True)])


@given(st.integers(0, 1000), st.integers(1, 29), st.integers(1, 8))
def test_neighbours_kept_matches_scikit_learn(seed, k, shown):
    vectors = np.random.default_rng(seed).normal(size=(30, 8))
    expected = with_scikit_learn(vectors, vectors[:, :shown], k)
    assert neighbours_kept(vectors, vectors[:, :shown], k) == pytest.approx(expected)


@given(arrays(int, (12, 3), elements=st.integers(-2, 2)), st.sampled_from([1e-200, 1, 1e200]))
def test_a_rotation_keeps_every_neighbour_despite_ties(vectors, scale):
    rotation = np.linalg.qr(np.random.default_rng(0).normal(size=(3, 3))).Q
    assert neighbours_kept(vectors, vectors @ rotation * scale, k=3) == 1


@pytest.mark.parametrize("missing", [999_999, 9.97e36])
def test_a_far_outlier_does_not_turn_the_other_distances_into_ties(missing):
    rng = np.random.default_rng(0)
    vectors, pictures = rng.normal(size=(200, 8)), rng.normal(size=(200, 2))
    vectors[0] = missing  # as some files mark a missing row
    expected = with_scikit_learn(vectors, pictures, 10)
    its_own_row = 1 / 200
    assert neighbours_kept(vectors, pictures) == pytest.approx(expected, abs=its_own_row)


def test_a_large_table_is_estimated_from_a_fair_sample():
    vectors = np.random.default_rng(0).normal(size=(6000, 3))
    vectors[:3000, 2] = 9  # the picture is perfect on the first half only
    expected = with_scikit_learn(vectors, vectors[:, :2], 10)
    assert neighbours_kept(vectors, vectors[:, :2]) == pytest.approx(expected, abs=0.02)


@pytest.mark.parametrize(
    ("vectors", "pictures", "cause"),
    [
        (np.eye(12), np.eye(11), "12 vectors but 11 pictures"),
        (np.eye(3), np.eye(3), "k must be .* 1 to 2"),
        ([1, 2], [1, 2], "single vector"),
        (np.eye(12), np.full((12, 2), np.inf), "inf"),
    ],
)
def test_bad_input_is_named(vectors, pictures, cause):
    with pytest.raises(ValueError, match=cause):
        neighbours_kept(vectors, pictures)


@given(arrays(int, st.tuples(st.integers(1, 4), st.integers(1, 20)), elements=st.integers(-3, 3)))
def test_turns_are_scipy_s_peaks_and_troughs(curves):
    turns = [len(find_peaks(curve)[0]) + len(find_peaks(-curve)[0]) for curve in curves]
    assert count_turns(curves) == pytest.approx(np.mean(turns))


def test_rounding_on_a_flat_curve_is_no_turn():
    assert count_turns([0.3, 0.1 + 0.2, 0.3]) == 0
