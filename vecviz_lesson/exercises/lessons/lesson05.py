"""Lesson 05: EMA loses nothing."""

from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from ...arrays import Floats
from ...maths import ema, inverse_ema
from ..misconceptions import ALPHA_SWAPPED, INTEGER_TRUNCATION
from ..model import Exercise, Mistake
from .lesson04 import vectors_and_alphas

_NOT_DIVIDED = {
    "en": "You took away the old water, which leaves only the share 1 − α of the new value. Divide by 1 − α to get all of it.",
    "ja": "元の水の分を引いただけでは、新しい値の (1 − α) 倍が残ります。最後に 1 − α で割りましょう。",
}
_RECOVERED_AS_PAST = {
    "en": "You subtracted α times the value that you had just recovered. The old water is the previous smoothed value, `w[i-1]`.",
    "ja": "直前に求めた値の α 倍を引いています。「元の水」にあたるのは、平滑化したほうの1つ前の値 `w[i-1]` です。",
}


def _undo_from_zero(w: ArrayLike, alpha: float) -> Floats:
    return inverse_ema(np.r_[0, w], alpha)[1:]


def _undo_with_recovered_past(w: Floats, alpha: float) -> list[float]:
    v = [0.0]
    for value in w:
        v.append((value - alpha * v[-1]) / (1 - alpha))
    return v[1:]


UNDO_BY_HAND = Exercise(
    id="5.1",
    kind="by_hand",
    title={"en": "Find the buckets", "ja": "バケツの水温を当てる"},
    prompt={
        "en": r"One pass with $\alpha = 0.8$ gave $\boldsymbol{w} = (5, 7, 6)$. Find $\boldsymbol{v}$ on paper.",
        "ja": r"$\alpha = 0.8$ の EMA を1回かけたら、$\boldsymbol{w} = (5, 7, 6)$ になりました。元の $\boldsymbol{v}$ を手で計算してください。",
    },
    starter="original = [..., ..., ...]",
    hints=[
        {
            "en": "The first component was copied. For each of the others, take away the old water and then divide.",
            "ja": "最初の成分はそのままです。ほかの成分は、元の水の分を引いてから割ります。",
        },
        {
            "en": r"$v_1 = (7 - 0.8 \times 5) \div 0.2$. For $v_2$, the old water is at 7 degrees.",
            "ja": r"$v_1 = (7 - 0.8 \times 5) \div 0.2$ です。$v_2$ の計算では、元の水は 7 度です。",
        },
    ],
    solution="original = [5, 15, 2]",
    explanation={
        "en": r"$v_1 = (7 - 4) \div 0.2 = 15$ and $v_2 = (6 - 5.6) \div 0.2 = 2$. Small moves of the bath come from large jumps of the buckets.",
        "ja": r"$v_1 = (7 - 4) \div 0.2 = 15$、$v_2 = (6 - 5.6) \div 0.2 = 2$ です。浴槽の小さな変化の裏に、バケツの大きな変化が隠れていました。",
    },
    also_right="original = np.linalg.solve(vv.ema_matrix(3, 0.8), [5, 7, 6])",
    mistakes=[
        Mistake("not_divided", [5, 3, 0.4], _NOT_DIVIDED),
        Mistake("recovered_as_past", [5, 15, -30], _RECOVERED_AS_PAST),
        replace(ALPHA_SWAPPED, answer=inverse_ema([5, 7, 6], 0.2)),
        Mistake(
            "smoothed_again",
            ema([5, 7, 6], 0.8),
            {
                "en": "You smoothed the vector once more. We want the vector that it came from.",
                "ja": "もう一度平滑化しています。求めるのは、平滑化する前のベクトルです。",
            },
        ),
    ],
)

INJECTIVE = Exercise(
    id="5.2",
    kind="predict",
    title={"en": "Which rule loses nothing?", "ja": "何も失わない規則はどれか"},
    prompt={
        "en": """
Each rule turns a pair of numbers $(x, y)$ into another pair. Only one is injective. Which?

- (a) Put the smaller number first.
- (b) Give $(x, \\; x + y)$.
- (c) Give $(x - y, \\; y - x)$.
- (d) Round both to whole numbers.""",
        "ja": """
どれも、数の組 $(x, y)$ を別の組に変える規則です。単射は1つだけです。どれでしょうか。

- (a) 小さい順に並べ替える。
- (b) $(x, \\; x + y)$ にする。
- (c) $(x - y, \\; y - x)$ にする。
- (d) どちらも四捨五入して整数にする。""",
    },
    starter="answer = ...",
    choices=("a", "b", "c", "d"),
    hints=[
        {
            "en": "For each rule, look for two different pairs with the same result.",
            "ja": "それぞれの規則で、結果が同じになる2つの組を探してみましょう。",
        },
        {
            "en": "Try $(1, 2)$ against $(2, 1)$, against $(5, 6)$ and against $(1.1, 2)$.",
            "ja": "$(1, 2)$ の結果を、$(2, 1)$、$(5, 6)$、$(1.1, 2)$ の結果と比べてみましょう。",
        },
    ],
    solution='answer = "b"',
    explanation={
        "en": "In (b) the first number is $x$, and subtracting it from the second gives $y$. Mixing does no harm if you keep enough to unmix. The others forget the order, a shift of both numbers, or the decimals.",
        "ja": "(b) では、1つ目の数が $x$ で、それを2つ目の数から引けば $y$ が分かります。混ぜても、分けるための手がかりが残っていればよいのです。(a) では順番が、(c) では差以外の情報が、(d) では小数部分が失われます。",
    },
    also_right="""
pairs = [(x / 4, y / 4) for x in range(9) for y in range(9)]
results = [(tuple(sorted((x, y))), (x, x + y), (x - y, y - x), (round(x), round(y))) for x, y in pairs]
[answer] = [letter for letter, found in zip("abcd", zip(*results)) if len(set(found)) == len(pairs)]""",
    mistakes=[
        Mistake(
            "order_forgotten",
            "a",
            {
                "en": "Both numbers survive, but their order does not: (1, 2) and (2, 1) give the same result.",
                "ja": "2つの数は残りますが、順番が失われます。(1, 2) と (2, 1) は同じ結果になります。",
            },
        ),
        Mistake(
            "same_fact_twice",
            "c",
            {
                "en": "Both results tell you only the difference. (1, 2) and (5, 6) both become (−1, 1).",
                "ja": "どちらの数からも、差しか分かりません。(1, 2) も (5, 6) も (−1, 1) になります。",
            },
        ),
        Mistake(
            "close_is_not_equal",
            "d",
            {
                "en": "A small loss is still a loss. (1, 2) and (1.1, 2) give the same result.",
                "ja": "わずかでも、失われることに変わりはありません。(1, 2) と (1.1, 2) は同じ結果になります。",
            },
        ),
    ],
)

DOMINOES = Exercise(
    id="5.3",
    kind="proof",
    title={"en": "A proof that falls over", "ja": "どこで証明が崩れるか"},
    prompt={
        "en": r"""
A faulty EMA always sets $w_0 = 0$, and then goes on as usual with
$w_i = 0.9 \, w_{i-1} + 0.1 \, v_i$. We try our induction on it. What happens?

- (a) The start fails, although the step still works.
- (b) The step fails, although the start still works.
- (c) Both work, so this rule is injective too.""",
        "ja": r"""
いつでも $w_0 = 0$ としてしまう、間違った EMA があります。その先は、ふつうに $w_i = 0.9 \, w_{i-1} + 0.1 \, v_i$ で計算します。この規則に先ほどの帰納法を当てはめると、どうなるでしょうか。

- (a) 「次への一歩」は成り立つが、「出発点」が成り立たない。
- (b) 「出発点」は成り立つが、「次への一歩」が成り立たない。
- (c) どちらも成り立つので、この規則も単射である。""",
    },
    starter="answer = ...",
    choices=("a", "b", "c"),
    hints=[
        {
            "en": "If two results have the same $w_0$, what does that now tell you about $a_0$ and $b_0$?",
            "ja": "2つの結果の $w_0$ が等しいとき、$a_0$ と $b_0$ について何が言えるでしょうか。",
        },
        {
            "en": "Apply the faulty rule to $(1, 5)$ and to $(2, 5)$.",
            "ja": "この規則を $(1, 5)$ と $(2, 5)$ に使ってみましょう。",
        },
    ],
    solution='answer = "a"',
    explanation={
        "en": "The rule never reads $v_0$, so $(1, 5)$ and $(2, 5)$ both become $(0, 0.5)$. The step is as sound as before, but an induction proves nothing without its start.",
        "ja": "この規則は $v_0$ をまったく使わないので、$(1, 5)$ も $(2, 5)$ も $(0, 0.5)$ になります。「次への一歩」が正しくても、「出発点」がなければ帰納法は完成しません。",
    },
    also_right="""
faulty = np.array([vv.ema([0, *v[1:]]) for v in np.eye(4)]).T
start, step = faulty[0, 0] != 0, np.diag(faulty)[1:].all()
answer = {(False, True): "a", (True, False): "b", (True, True): "c"}[start, step]""",
    mistakes=[
        Mistake(
            "step_blamed",
            "b",
            {
                "en": "The step only subtracts the past and divides by 0.1, and both are still allowed. Look at component 0.",
                "ja": "「次への一歩」は、過去の分を引いて 0.1 で割るだけなので、今回も成り立ちます。0 番の成分を調べましょう。",
            },
        ),
        Mistake(
            "start_skipped",
            "c",
            {
                "en": "Both results begin with 0, whatever the inputs were. That does not show that the inputs begin with the same number.",
                "ja": "入力が何であっても、結果は 0 から始まります。これでは、入力の最初の成分が等しいとは言えません。",
            },
        ),
    ],
)

_MATRIX, _VECTOR = np.array([[2, 0, 0], [1, 3, 0], [4, -1, 5]]), np.array([1, 2, 3])
PRODUCT = Exercise(
    id="5.4",
    kind="by_hand",
    title={"en": "Matrix times vector", "ja": "行列とベクトルの積"},
    prompt={
        "en": r"""
Work out this product on paper.

$$\begin{pmatrix} 2 & 0 & 0 \\ 1 & 3 & 0 \\ 4 & -1 & 5 \end{pmatrix} \begin{pmatrix} 1 \\ 2 \\ 3 \end{pmatrix}$$""",
        "ja": r"""
次の積を手で計算してください。

$$\begin{pmatrix} 2 & 0 & 0 \\ 1 & 3 & 0 \\ 4 & -1 & 5 \end{pmatrix} \begin{pmatrix} 1 \\ 2 \\ 3 \end{pmatrix}$$""",
    },
    starter="product = [..., ..., ...]",
    hints=[
        {
            "en": "Each row, read from left to right, gives one number of the answer.",
            "ja": "横に並んだ1つの行から、答えの成分が1つできます。",
        },
        {
            "en": r"The middle row gives $1 \times 1 + 3 \times 2 + 0 \times 3$.",
            "ja": r"真ん中の行からは、$1 \times 1 + 3 \times 2 + 0 \times 3$ ができます。",
        },
    ],
    solution="product = [2, 7, 17]",
    explanation={
        "en": "The rows give $2$, then $1 + 6 = 7$, then $4 - 2 + 15 = 17$. Because of the zeros, the first result uses one component, the second two and the third all three.",
        "ja": "上の行から順に、$2$、$1 + 6 = 7$、$4 - 2 + 15 = 17$ です。0 があるため、使う成分は上から順に1つ、2つ、3つと増えていきます。",
    },
    also_right="product = np.array([[2, 0, 0], [1, 3, 0], [4, -1, 5]]) @ [1, 2, 3]",
    mistakes=[
        Mistake(
            "columns_for_rows",
            _MATRIX.T @ _VECTOR,
            {
                "en": "You went down the columns. Go along the rows, from left to right.",
                "ja": "縦の列を使って計算しています。横の行を、左から右へ使いましょう。",
            },
        ),
        Mistake(
            "diagonal_only",
            np.diag(_MATRIX) * _VECTOR,
            {
                "en": "You used just one number from each row. All three take part.",
                "ja": "各行の数を1つしか使っていません。3つとも使います。",
            },
        ),
        Mistake(
            "one_component_per_row",
            _MATRIX.sum(axis=1) * _VECTOR,
            {
                "en": "You multiplied a whole row by one component. Each number in the row has its own partner in the vector.",
                "ja": "行全体に同じ成分を掛けています。行の1つ目の数にはベクトルの1つ目の成分、2つ目には2つ目、と掛けます。",
            },
        ),
    ],
)

UNDO = Exercise(
    id="5.5",
    kind="function",
    title={"en": "Undo a different EMA", "ja": "別の EMA を元に戻す"},
    prompt={
        "en": r"""
Some programs start with a bath at 0 degrees, and treat $v_0$ as the first bucket:

$$w_0 = (1 - \alpha) \, v_0 \qquad\qquad w_i = \alpha \, w_{i-1} + (1 - \alpha) \, v_i$$

Unlike the faulty rule of exercise 5.3, this one loses nothing. Show it by writing
`undo_cold_start(w, alpha)`, which returns $\boldsymbol{v}$. You may assume that $\alpha \neq 1$.""",
        "ja": r"""
プログラムによっては、0 度の浴槽から始めて、$v_0$ を1杯目のバケツとして扱うこともあります。

$$w_0 = (1 - \alpha) \, v_0 \qquad\qquad w_i = \alpha \, w_{i-1} + (1 - \alpha) \, v_i$$

練習 5.3 の間違った規則とは違って、この規則は何も失いません。$\boldsymbol{v}$ を返す関数 `undo_cold_start(w, alpha)` を書いて、それを示してください。$\alpha \neq 1$ としてかまいません。""",
    },
    starter="def undo_cold_start(w, alpha):\n    return ...",
    cases=vectors_and_alphas,
    without=["inverse_ema"],
    picture="curves",
    hints=[
        {
            "en": "Compare with our own EMA. Which components are made in a different way?",
            "ja": "これまでの EMA と比べてみましょう。作り方が違うのは、どの成分でしょうか。",
        },
        {
            "en": r"Solve $w_0 = (1 - \alpha) \, v_0$ for $v_0$. The other components come back as in `unsmooth`.",
            "ja": r"$w_0 = (1 - \alpha) \, v_0$ を $v_0$ について解きます。ほかの成分は、`unsmooth` と同じ方法で戻せます。",
        },
    ],
    solution="""
def undo_cold_start(w, alpha):
    v = [w[0] / (1 - alpha)]
    for i in range(1, len(w)):
        v.append((w[i] - alpha * w[i - 1]) / (1 - alpha))
    return v""",
    explanation={
        "en": r"Only the start changes. This rule's matrix is lower triangular too, with $1 - \alpha$ all along its diagonal. Having a way back for every input shows that it is injective.",
        "ja": r"変わるのは出発点だけです。この規則の行列も下三角行列で、対角線には $1 - \alpha$ だけが並びます。どんな入力でも元に戻せるので、単射です。",
    },
    also_right="""
def undo_cold_start(w, alpha):
    return np.linalg.solve(vv.ema_matrix(len(w) + 1, alpha)[1:, 1:], w)""",
    mistakes=[
        Mistake(
            "first_multiplied",
            lambda w, alpha: np.r_[w[0] * (1 - alpha), inverse_ema(w, alpha)[1:]],
            {
                "en": "Only the first component is wrong. The rule multiplied it by 1 − α, so the way back is to divide.",
                "ja": "最初の成分だけが違います。規則では (1 − α) を掛けたので、戻すときは割ります。",
            },
        ),
        Mistake(
            "brackets_missing",
            lambda w, alpha: np.r_[w[0] - alpha, inverse_ema(w, alpha)[1:]],
            {
                "en": "`w[0] / 1 - alpha` divides by 1 and then subtracts. Put brackets round `1 - alpha`.",
                "ja": "`w[0] / 1 - alpha` では、1 で割ってから引くことになります。`1 - alpha` をかっこで囲みましょう。",
            },
        ),
        Mistake(
            "first_copied",
            inverse_ema,
            {
                "en": "Only the first component is wrong. This rule did not copy `v[0]`: it multiplied it by 1 − α.",
                "ja": "最初の成分だけが違います。この規則は `v[0]` をそのまま写さず、(1 − α) 倍しています。",
            },
        ),
        Mistake(
            "not_divided", lambda w, alpha: _undo_from_zero(w, alpha) * (1 - alpha), _NOT_DIVIDED
        ),
        Mistake("recovered_as_past", _undo_with_recovered_past, _RECOVERED_AS_PAST),
        replace(ALPHA_SWAPPED, answer=lambda w, alpha: _undo_from_zero(w, 1 - alpha)),
        replace(
            INTEGER_TRUNCATION, answer=lambda w, alpha: _undo_from_zero(w, alpha).astype(w.dtype)
        ),
    ],
)

EXERCISES = [UNDO_BY_HAND, INJECTIVE, DOMINOES, PRODUCT, UNDO]
