import numpy as np
import pytest
from hypothesis import assume, given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.spatial.distance import pdist
from sklearn.decomposition import PCA

from vecviz_lesson import WaveBasis, course_corpus, course_vectors

REFERENCE = np.random.default_rng(0).normal(size=(200, 16)) * np.arange(1, 17) + 3
BASIS = WaveBasis.fit(REFERENCE)


@given(st.data(), st.integers(2, 12), st.integers(1, 12))
def test_any_reference_gives_an_isometry_with_an_inverse(data, rows, size):
    reference = data.draw(arrays(float, (rows, size), elements=st.floats(-100, 100)))
    vectors = data.draw(arrays(float, (3, size), elements=st.floats(-100, 100)))
    assume(np.ptp(reference, axis=0).any())
    basis = WaveBasis.fit(reference)
    curves = basis.curves(vectors)
    np.testing.assert_allclose(pdist(curves), pdist(vectors), atol=1e-10, rtol=0)
    np.testing.assert_allclose(basis.vectors(curves), vectors, atol=1e-10, rtol=0)


def test_scores_and_shares_are_those_of_scikit_learn_s_pca():
    pca = PCA().fit(REFERENCE)
    np.testing.assert_allclose(BASIS.scores(REFERENCE), pca.transform(REFERENCE), atol=1e-9)
    shares = [BASIS.share_kept(REFERENCE, terms) for terms in range(1, 17)]
    np.testing.assert_allclose(shares, pca.explained_variance_ratio_.cumsum())


@pytest.mark.parametrize("k", [0, 1, 5, 15])
def test_axis_k_is_drawn_as_k_half_turns_of_a_cosine(k):
    wave = np.cos(np.pi * k * (np.arange(16) + 0.5) / 16)
    curve = BASIS.curves(BASIS.centre + BASIS.axes[k])
    np.testing.assert_allclose(curve, wave / np.linalg.norm(wave), atol=1e-12)


@given(st.integers(1, 16))
def test_fewer_terms_never_widen_a_gap_and_lose_what_share_kept_says(terms):
    vectors = np.random.default_rng(terms).normal(size=(5, 16))
    curves = BASIS.curves(vectors, terms)
    assert (pdist(curves) <= pdist(vectors) + 1e-12).all()
    lost = (
        np.square(BASIS.vectors(curves) - vectors).sum() / np.square(vectors - BASIS.centre).sum()
    )
    assert BASIS.share_kept(vectors, terms) == pytest.approx(1 - lost)


def test_nothing_of_the_centre_is_lost():
    assert BASIS.share_kept(BASIS.centre, 1) == 1


@pytest.mark.parametrize("scale", [1, 1e-200, 1e200])
def test_a_completed_basis_ignores_row_order_and_scale(scale):
    few = REFERENCE[:5]
    other = WaveBasis.fit(few[::-1] * scale)
    np.testing.assert_allclose(other.axes, WaveBasis.fit(few).axes, atol=1e-9)


@pytest.mark.parametrize("model", ["minilm", "multilingual-bert"])
def test_real_curves_keep_distances_and_survive_600_pixel_rows(model):
    corpus = course_corpus()
    vectors = course_vectors(corpus.japanese, model)
    basis, unseen = WaveBasis.fit(vectors[corpus.reference]), vectors[corpus.held_out]
    curves = basis.curves(unseen)
    np.testing.assert_allclose(pdist(curves), pdist(unseen), atol=1e-10, rtol=0)
    step = np.ptp(curves) / 599
    errors = basis.vectors(np.round(curves / step) * step) - unseen
    assert (np.linalg.norm(errors, axis=1) < 0.01 * np.linalg.norm(unseen, axis=1)).all()


def test_input_is_left_as_it_was():
    rows = REFERENCE.copy()
    basis = WaveBasis.fit(rows)
    basis.curves(rows), basis.vectors(rows), basis.share_kept(rows)
    np.testing.assert_array_equal(rows, REFERENCE)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: WaveBasis.fit([1, 2, 3]), "two different"),
        (lambda: WaveBasis.fit([[0.1, 2]] * 3), "two different"),
        (lambda: WaveBasis.fit([[1, np.nan], [2, 3]]), "nan"),
        (lambda: WaveBasis.fit(np.eye(2, 8193)), "8,192"),
        (lambda: BASIS.curves([1, 2, 3]), "16 values, but these have 3"),
        (lambda: BASIS.vectors([1, 2, 3]), "16 values, but these have 3"),
        (lambda: BASIS.curves(REFERENCE, 0), "terms .* 1 to 16"),
        (lambda: BASIS.curves(REFERENCE, 17), "terms .* 1 to 16"),
        (lambda: BASIS.curves(REFERENCE, 2.5), "terms"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
