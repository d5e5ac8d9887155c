"""The usual ways to get softmax and the EMA wrong, shared by lessons and assignments.

The softmax mistakes take a vector, or a matrix whose rows are vectors. The EMA mistakes take
`(v, alpha)` or `(v, alpha, times)`.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..maths import ema, softmax
from .model import Mistake


def _shares(weights: ArrayLike) -> Floats:
    return np.asarray(weights) / np.sum(weights, axis=-1, keepdims=True)


NO_EXP = Mistake(
    "no_exp",
    _shares,
    {
        "en": "You divided the scores by their sum without taking `np.exp` first. "
        "A negative score then gives a negative “probability”.",
        "ja": "`np.exp` を使わずに、スコアをそのまま合計で割っています。"
        "これでは、負のスコアから負の「確率」ができてしまいます。",
    },
)
NOT_NORMALISED = Mistake(
    "not_normalised",
    np.exp,
    {
        "en": "These are the exponentials. One step is left: divide them by their sum, "
        "so that they add up to 1.",
        "ja": "指数関数の値を求めたところで止まっています。合計が 1 になるように、"
        "最後にその合計で割りましょう。",
    },
)
SUM_BEFORE_EXP = Mistake(
    "sum_before_exp",
    lambda u: np.exp(u) / np.exp(np.sum(u, axis=-1, keepdims=True)),
    {
        "en": "Your denominator is exp of the sum. It should be the sum of the exps: "
        "take `np.exp` of each score first, and add afterwards.",
        "ja": "分母が「合計の exp」になっています。正しくは「exp の合計」です。"
        "先に各スコアに `np.exp` を使い、そのあとで足しましょう。",
    },
)
RAW_DENOMINATOR = Mistake(
    "raw_denominator",
    lambda u: np.exp(u) / np.sum(u, axis=-1, keepdims=True),
    {
        "en": "You divided by the sum of the scores. Divide by the sum of their exponentials.",
        "ja": "元のスコアの合計で割っています。指数関数の値の合計で割りましょう。",
    },
)
OVERFLOW = Mistake(
    "overflow",
    lambda u: _shares(np.exp(u)),
    {
        "en": "The formula is right, but `np.exp` overflows to inf on large scores and underflows "
        "to 0 on very negative ones. Subtract the largest score before taking `np.exp`.",
        "ja": "式は合っていますが、`np.exp` は大きなスコアでオーバーフローして inf に、"
        "とても小さなスコアではアンダーフローして 0 になります。先に最大値を引きましょう。",
    },
)
WHOLE_MATRIX = Mistake(
    "whole_matrix",
    lambda u: softmax(np.ravel(u)).reshape(np.shape(u)),
    {
        "en": "Your whole matrix adds up to 1, but each row should. "
        "Without `axis`, `sum` and `max` run over every number in the matrix.",
        "ja": "行列全体の合計が 1 になっています。1 になるべきなのは、それぞれの行の合計です。"
        "`axis` を指定しないと、`sum` や `max` は行列のすべての数を対象にします。",
    },
)
WRONG_AXIS = Mistake(
    "wrong_axis",
    lambda u: softmax(u, axis=0),
    {
        "en": "Your columns add up to 1, but the rows should. "
        "`axis=0` runs down a column, and `axis=1` runs along a row.",
        "ja": "行ではなく、列の合計が 1 になっています。"
        "`axis=0` は縦方向（列ごと）、`axis=1` は横方向（行ごと）の計算です。",
    },
)
ONE_MAXIMUM = Mistake(
    "one_maximum",
    lambda u: _shares(np.exp(np.subtract(u, np.max(u)))),
    {
        "en": "You subtracted one maximum from all the rows. A row far below it underflows to "
        "all zeros, and 0 / 0 is `nan`. Subtract each row's own maximum.",
        "ja": "すべての行から同じ最大値を引いています。それよりずっと小さい行は"
        "アンダーフローですべて 0 になり、0 / 0 が `nan` になります。"
        "行ごとの最大値を引きましょう。",
    },
)


def _repeated(one_pass: Callable[[Floats, float], Floats]) -> Callable[..., Floats]:
    def smooth(v: ArrayLike, alpha: float = 0.9, times: int = 1) -> Floats:
        w = np.asarray(v)
        for _ in range(times):
            w = one_pass(w, alpha)
        return w

    return smooth


def _truncating_pass(v: Floats, alpha: float) -> Floats:
    w = v.copy()
    for i in range(1, len(v)):
        w[i] = alpha * w[i - 1] + (1 - alpha) * v[i]
    return w


ALPHA_SWAPPED = Mistake(
    "alpha_swapped",
    _repeated(lambda v, alpha: ema(v, 1 - alpha)),
    {
        "en": "α and 1 − α have changed places. α weighs the past, `w[i-1]`, "
        "and 1 − α weighs the new value, `v[i]`.",
        "ja": "α と 1 − α が逆になっています。α は過去の値 `w[i-1]` に、"
        "1 − α は新しい値 `v[i]` に掛けます。",
    },
)
STARTED_FROM_ZERO = Mistake(
    "started_from_zero",
    _repeated(lambda v, alpha: ema(np.r_[0, v], alpha)[1:]),
    {
        "en": "Your average starts from zero, so its first value is only (1 − α) times `v[0]`. "
        "It should start from `w[0] = v[0]`.",
        "ja": "平均を 0 から始めているため、最初の値が `v[0]` の (1 − α) 倍になっています。"
        "`w[0] = v[0]` から始めましょう。",
    },
)
FIRST_LEFT_AT_ZERO = Mistake(
    "first_left_at_zero",
    _repeated(lambda v, alpha: ema(np.r_[0, v[1:]], alpha)),
    {
        "en": "Your `w[0]` is 0, so the whole average starts from zero. Set `w[0] = v[0]` first.",
        "ja": "`w[0]` が 0 のままなので、平均が 0 から始まっています。"
        "最初に `w[0] = v[0]` としましょう。",
    },
)
PREVIOUS_INPUT = Mistake(
    "previous_input",
    _repeated(lambda v, alpha: np.r_[v[0], alpha * v[:-1] + (1 - alpha) * v[1:]]),
    {
        "en": "You used the previous input, `v[i-1]`, where the rule has the previous result, "
        "`w[i-1]`. Your average forgets everything older than one step.",
        "ja": "1つ前の結果 `w[i-1]` を使うところで、1つ前の入力 `v[i-1]` を使っています。"
        "これでは、2つ以上前の値がまったく反映されません。",
    },
)
INTEGER_TRUNCATION = Mistake(
    "integer_truncation",
    _repeated(_truncating_pass),
    {
        "en": "The decimals are being cut off. An array of whole numbers can only hold whole "
        "numbers, so make yours with `np.array(v, dtype=float)` or `np.zeros(len(v))`.",
        "ja": "小数部分が切り捨てられています。整数の配列には整数しか入りません。"
        "`np.array(v, dtype=float)` や `np.zeros(len(v))` で配列を作りましょう。",
    },
)
ONE_PASS_TOO_FEW = Mistake(
    "one_pass_too_few",
    lambda v, alpha, times: ema(v, alpha, max(times - 1, 0)),
    {
        "en": "You made one pass too few. `range(times)` repeats `times` times, "
        "and `range(1, times)` once less.",
        "ja": "平滑化が1回足りません。`range(times)` は `times` 回くり返しますが、"
        "`range(1, times)` では1回少なくなります。",
    },
)
