"""Lesson 02: softmax that does not overflow."""

from dataclasses import replace

import numpy as np

from ...arrays import Floats
from ...maths import softmax
from ..misconceptions import NOT_NORMALISED, ONE_MAXIMUM, OVERFLOW, WHOLE_MATRIX, WRONG_AXIS
from ..model import Arguments, Exercise, Mistake

UNDERFLOW = Exercise(
    id="2.1",
    kind="predict",
    title={"en": "Very negative logits", "ja": "極端に低いロジット"},
    prompt={
        "en": """
What does `direct_softmax` give for the logits $(-1000, -1001, -1002)$? Follow its three steps in
your head, as the computer would take them, and answer with a letter such as `"b"`.

- (a) the right probabilities, because nothing overflows
- (b) 0 three times
- (c) `nan` three times
- (d) one third three times""",
        "ja": """
ロジット $(-1000, -1001, -1002)$ を `direct_softmax` に渡すと、どうなるでしょうか。\
コンピューターになったつもりで3つの手順をたどり、`"b"` のように記号で答えてください。

- (a) オーバーフローしないので、正しい確率になる
- (b) 3つとも 0 になる
- (c) 3つとも `nan` になる
- (d) 3つとも 1/3 になる""",
    },
    starter="answer = ...",
    choices=("a", "b", "c", "d"),
    hints=[
        {
            "en": "Look at the last column of the table. What are the three exponentials?",
            "ja": "表のいちばん右の列を見てください。3つの指数関数の値はどうなりますか。",
        },
        {
            "en": "All three become 0. What is their sum, and what happens in the division?",
            "ja": "3つとも 0 になります。では、合計はいくつで、割り算はどうなるでしょうか。",
        },
    ],
    solution='answer = "c"',
    explanation={
        "en": "All three exponentials underflow to 0, so their sum is 0 too. Like `inf / inf`, "
        "`0 / 0` has no definite value, and gives `nan`.",
        "ja": "指数関数の値は3つともアンダーフローして 0 になり、合計も 0 です。"
        "`0 / 0` は `inf / inf` と同じく値を決められないので、`nan` になります。",
    },
    also_right="""
with np.errstate(all="ignore"):
    exponentials = np.exp([-1000, -1001, -1002])
    answer = "c" if np.isnan(exponentials / exponentials.sum()).all() else "a"
""",
    mistakes=[
        Mistake(
            "underflow_forgotten",
            "a",
            {
                "en": "Nothing overflows, but a float has a lower limit too. What is `exp(-1000)`?",
                "ja": "オーバーフローはしませんが、小さいほうにも限界があります。"
                "`exp(-1000)` はどうなるでしょうか。",
            },
        ),
        Mistake(
            "division_forgotten",
            "b",
            {
                "en": "The exponentials are indeed 0. But they are then divided by their sum.",
                "ja": "指数関数の値は確かに 0 です。ただし、そのあとに合計で割る手順があります。",
            },
        ),
        Mistake(
            "zeros_shared_equally",
            "d",
            {
                "en": "Three equal positive numbers would get a third each. These are exactly 0.",
                "ja": "等しい正の数が3つなら 1/3 ずつですが、今回の値はちょうど 0 です。",
            },
        ),
    ],
)

_LOGITS = np.array([1000.0, 998.0, 1000.0])
BY_HAND = Exercise(
    id="2.2",
    kind="by_hand",
    title={"en": "Beat the computer", "ja": "コンピューターに勝つ"},
    prompt={
        "en": r"""
The direct softmax fails on $(1000, 998, 1000)$. Find the probabilities on paper, to three decimals.
You may use $e^{-2} \approx 0.135$.""",
        "ja": r"$(1000, 998, 1000)$ は、直接計算では求められません。紙の上で、確率を小数第3位まで求めてください。$e^{-2} \approx 0.135$ を使ってかまいません。",
    },
    starter="probabilities = [..., ..., ...]",
    decimals=3,
    hints=[
        {
            "en": "Subtract the maximum from all three. It does no harm that two logits share it.",
            "ja": "3つのロジットから最大値を引きます。最大値が2つあっても、やり方は同じです。",
        },
        {
            "en": "The shifted logits are $(0, -2, 0)$, and $e^0 = 1$. Steps 4 and 5 remain.",
            "ja": "ずらした値は $(0, -2, 0)$ で、$e^0 = 1$ です。あとは手順 4 と 5 です。",
        },
    ],
    solution="probabilities = [1 / 2.135, 0.135 / 2.135, 1 / 2.135]",
    explanation={
        "en": "The shift gives $(0, -2, 0)$. The exponentials are 1, 0.135 and 1, with the sum "
        "2.135. Dividing gives 0.468, 0.063 and 0.468. Rounded, they add up to a little under 1.",
        "ja": "ずらすと $(0, -2, 0)$ です。指数関数の値は 1、0.135、1 で、合計は 2.135 です。"
        "割ると 0.468、0.063、0.468 になります。丸めたので、足すと 1 にわずかに届きません。",
    },
    also_right="probabilities = vv.softmax([1000, 998, 1000])",
    mistakes=[
        replace(NOT_NORMALISED, answer=np.exp(_LOGITS - 1000)),
        Mistake(
            "subtracted_backwards",
            softmax(-_LOGITS),
            {
                "en": "The lowest logit has won. Take the maximum from each logit, not each logit "
                "from the maximum: no shifted logit is positive.",
                "ja": "いちばん低いロジットが1位になっています。引く順序は「ロジット − 最大値」です。"
                "ずらした値が正になることはありません。",
            },
        ),
        Mistake(
            "looks_like_a_tie",
            _LOGITS / _LOGITS.sum(),
            {
                "en": "The logits look almost equal, but softmax sees only their gaps. "
                "A gap of 2 counts as much here as it does between 2 and 0.",
                "ja": "ほぼ同じ大きさに見えますが、ソフトマックスが見るのは差だけです。"
                "差が 2 なら、ロジットが 2 と 0 のときとまったく同じように効きます。",
            },
        ),
        Mistake(
            "maximum_counted_once",
            np.exp(_LOGITS - 1000) / (1 + np.exp(-2)),
            {
                "en": "Your probabilities add up to more than 1. Both of the 1s belong in the sum.",
                "ja": "確率の合計が 1 を超えています。2つある 1 は、両方とも合計に入れましょう。",
            },
        ),
    ],
)

BOUNDS = Exercise(
    id="2.3",
    kind="proof",
    title={"en": "Why the maximum?", "ja": "最大値を選ぶ理由"},
    prompt={
        "en": """
Complete this proof that the division in step 5 is always safe. There are $n$ logits.

1. After the shift, no logit is above 0, and at least one is exactly 0.
2. The exponential is positive and keeps the order, and $e^0 = 1$.
3. So the sum of the exponentials is …

Which ending is always true, and rules out both `inf / inf` and `0 / 0`?

- (a) exactly 1
- (b) at least 0 and at most 1
- (c) at least 1 and at most $n$
- (d) at least $n$""",
        "ja": """
手順 5 の割り算がいつでも安全であることの証明を、完成させてください。ロジットは $n$ 個あるとします。

1. ずらしたあとのロジットはすべて 0 以下で、少なくとも1つはちょうど 0 である。
2. 指数関数は常に正で、大小の順番を保つ。また、$e^0 = 1$ である。
3. したがって、指数関数の値の合計は……

「……」に入る結論はどれでしょうか。いつでも成り立ち、しかも `inf / inf` も `0 / 0` も起こらないことの根拠になるものを選んでください。

- (a) ちょうど 1 である
- (b) 0 以上 1 以下である
- (c) 1 以上 $n$ 以下である
- (d) $n$ 以上である""",
    },
    starter="answer = ...",
    choices=("a", "b", "c", "d"),
    hints=[
        {
            "en": "How large can one exponential be after the shift? Is one of them that large?",
            "ja": "ずらしたあと、指数関数の値は最大でいくつでしょうか。実際にその値になるものはありますか。",
        },
        {
            "en": "Try two extremes: all the logits equal, and one far above all the others.",
            "ja": "「すべて同じ値」と「1つだけ飛び抜けて大きい」の、両極端の場合を考えてみましょう。",
        },
    ],
    solution='answer = "c"',
    explanation={
        "en": "Each of the $n$ terms is at most 1, so the sum is at most $n$ and nothing "
        "overflows. One term is exactly 1, so the sum is at least 1, even if all the others "
        "underflow. Subtracting the minimum or the mean would not promise both.",
        "ja": "$n$ 個の項はどれも 1 以下なので、合計は $n$ 以下で、オーバーフローしません。"
        "また、ちょうど 1 の項があるので、ほかがすべてアンダーフローしても合計は 1 以上です。"
        "最小値や平均を引いたのでは、この両方は保証できません。",
    },
    also_right="""
sums = np.exp([[0, 0, 0], [0, -1, -2], [0, -50, -50]]).sum(axis=1)
holds = [sums == 1, sums <= 1, (1 <= sums) & (sums <= 3), sums >= 3]
answer = "abcd"[np.all(holds, axis=1).tolist().index(True)]""",
    mistakes=[
        Mistake(
            "sum_of_probabilities",
            "a",
            {
                "en": "The probabilities add up to 1, after the division. This is the sum before it.",
                "ja": "合計が 1 になるのは、割ったあとの確率です。ここで考えるのは、割る前の合計です。",
            },
        ),
        Mistake(
            "bound_of_one_term",
            "b",
            {
                "en": "That is true of each term. But the sum has n terms, and one of them is 1.",
                "ja": "1つ1つの項はそのとおりです。しかし項は n 個あり、そのうち1つは 1 です。",
            },
        ),
        Mistake(
            "terms_above_one",
            "d",
            {
                "en": "That would need terms of 1 or more. A negative exponent gives less than 1.",
                "ja": "指数が負のとき、指数関数の値は 1 より小さくなります。合計は n に届くでしょうか。",
            },
        ),
    ],
)


def _tables(rng: np.random.Generator) -> list[Arguments]:
    # A square table shows a missing keepdims as wrong values, and any other shape as an error.
    ordinary = [np.array([[1.0, 2.0], [0.0, 4.0]])]
    ordinary += [rng.uniform(-3, 3, shape).round(1) for shape in [(2, 3), (3, 2), (3, 3), (4, 4)]]
    # One maximum for all rows survives the first of these, and the direct softmax neither.
    all_large = np.array([[1000.0, 1001.0, 1002.0], [1003.0, 1000.0, 1000.0]])
    far_apart = np.array([[0.0, 1.0, 2.0], [1000.0, 1003.0, 1001.0], [-1000.0, -1001.0, 0.0]])
    return [(table,) for table in [*ordinary, all_large, far_apart]]


def _five_steps(table: Floats, *, maxima: bool = True, sums: bool = True) -> Floats:
    """The row-wise softmax, with `keepdims` as given for the maxima and for the sums."""
    exponentials = np.exp(table - table.max(axis=1, keepdims=maxima))
    return exponentials / exponentials.sum(axis=1, keepdims=sums)


def _whole_sum(table: Floats) -> Floats:
    exponentials = np.exp(table - table.max(axis=1, keepdims=True))
    return exponentials / exponentials.sum()


_NO_KEEPDIMS = {
    "en": "A row's maximum or sum is lying flat, so NumPy matches it to a column instead of to "
    "its own row. Give both `max` and `sum` the option `keepdims=True`.",
    "ja": "行ごとの最大値か合計が横に並んでいるため、その行ではなく列に対応づけられています。"
    "`max` と `sum` の両方に `keepdims=True` を付けましょう。",
}
ROWS = Exercise(
    id="2.4",
    kind="function",
    title={"en": "Softmax of every row", "ja": "行ごとのソフトマックス"},
    prompt={
        "en": """
Write `softmax_rows(U)`. It receives a matrix of logits with any number of rows and columns, and
returns the matrix of probabilities. It must work even when one row is near 0 and another near 1000.""",
        "ja": """
関数 `softmax_rows(U)` を書いてください。ロジットの行列（行数も列数も自由）を受け取り、\
確率の行列を返す関数です。値が 0 に近い行と 1000 に近い行が混ざっていても、正しく動くようにしましょう。""",
    },
    starter="def softmax_rows(U):\n    return ...",
    cases=_tables,
    without=["softmax", "log_softmax"],
    hints=[
        {
            "en": "Start from `stable_softmax`. Which two of its steps must now work row by row?",
            "ja": "`stable_softmax` を出発点にしましょう。行ごとの計算に変える必要がある手順は、どの2つでしょうか。",
        },
        {
            "en": "The maximum and the sum. Each needs `axis=1, keepdims=True` in its brackets.",
            "ja": "最大値と合計です。どちらも、かっこの中に `axis=1, keepdims=True` と書きます。",
        },
    ],
    solution="""
def softmax_rows(U):
    maxima = U.max(axis=1, keepdims=True)  # «step 1|手順 1»
    shifted = U - maxima  # «step 2|手順 2»
    exponentials = np.exp(shifted)  # «step 3|手順 3»
    sums = exponentials.sum(axis=1, keepdims=True)  # «step 4|手順 4»
    return exponentials / sums  # «step 5|手順 5»""",
    explanation={
        "en": "Each line makes one of the five matrices in the text. `maxima` and `sums` are "
        "columns, so each row meets its own maximum and its own sum.",
        "ja": "関数の中の5行は、本文の5つの手順にそのまま対応しています。`maxima` と `sums` は縦に並んでいるので、"
        "どの行にも、その行自身の最大値と合計が使われます。",
    },
    also_right="""
def softmax_rows(U):
    return [np.exp(row - max(row)) / sum(np.exp(row - max(row))) for row in U]""",
    mistakes=[
        OVERFLOW,
        ONE_MAXIMUM,
        WRONG_AXIS,
        WHOLE_MATRIX,
        replace(WHOLE_MATRIX, answer=_whole_sum),
        replace(NOT_NORMALISED, answer=lambda U: np.exp(U - U.max(axis=1, keepdims=True))),
        Mistake("no_keepdims", lambda U: _five_steps(U, maxima=False), _NO_KEEPDIMS),
        Mistake("no_keepdims", lambda U: _five_steps(U, sums=False), _NO_KEEPDIMS),
        Mistake("no_keepdims", lambda U: _five_steps(U, maxima=False, sums=False), _NO_KEEPDIMS),
    ],
)


def _logits(rng: np.random.Generator) -> list[Arguments]:
    ordinary = [np.array([1.0, 2.0]), *(rng.uniform(-5, 5, n).round(1) for n in (3, 4, 5, 8))]
    extreme = [[1000.0, 1000.0], [-1000.0, -1001.0, -1002.0], [900.0, 0.0, -900.0]]
    return [(np.array(u),) for u in [*ordinary, *extreme]]


LOG_SUM = Exercise(
    id="2.5",
    kind="function",
    title={"en": "The logarithm of a huge sum", "ja": "巨大な合計の対数"},
    prompt={
        "en": r"""
The sum $e^{1000} + e^{1000}$ overflows, but its logarithm is only about 1000.693. Write
`log_sum_exp(u)`, which returns the number $\log \sum_j e^{u_j}$ and never overflows. Start on paper
from this fact, in which $m$ is the maximum and $S$ is the sum of the shifted exponentials. It holds
because the product law gives $e^{u_j} = e^m \times e^{u_j - m}$ for every term.

$$\sum_j e^{u_j} = e^m \times S$$""",
        "ja": r"""
合計 $e^{1000} + e^{1000}$ はオーバーフローしますが、その対数は約 1000.693 にすぎません。$\log \sum_j e^{u_j}$ の値をオーバーフローせずに返す関数 `log_sum_exp(u)` を書いてください。最大値を $m$、ずらしたあとの指数関数の値の合計を $S$ とします。積の法則より、どの項も $e^{u_j} = e^m \times e^{u_j - m}$ と書けるので、次の式が成り立ちます。まずはこの式をもとに、紙の上で考えてみましょう。

$$\sum_j e^{u_j} = e^m \times S$$""",
    },
    starter="def log_sum_exp(u):\n    return ...",
    cases=_logits,
    without=["softmax", "log_softmax"],
    hints=[
        {
            "en": "Take the logarithm of both sides. What does it do to a product?",
            "ja": "両辺の対数をとってみましょう。掛け算の対数は、どうなるのでしたか。",
        },
        {
            "en": r"$\log(e^m \times S) = \log e^m + \log S$, and $\log e^m$ is just $m$.",
            "ja": r"$\log(e^m \times S) = \log e^m + \log S$ です。そして $\log e^m$ は $m$ そのものです。",
        },
    ],
    solution="""
def log_sum_exp(u):
    m = u.max()
    return m + np.log(np.exp(u - m).sum())""",
    explanation={
        "en": r"The logarithm of the product is $m + \log S$, and neither part can overflow. In "
        "softmax, the shift cancels between the top and the bottom. Here nothing cancels it, so "
        "we add $m$ back.",
        "ja": r"積の対数は $m + \log S$ で、どちらの項もオーバーフローしません。ソフトマックスでは、"
        "ずらした分が分子と分母で打ち消し合いました。今回は打ち消す相手がいないので、$m$ を足して戻します。",
    },
    also_right="def log_sum_exp(u):\n    return np.logaddexp.reduce(u)",
    mistakes=[
        Mistake(
            OVERFLOW.name,
            lambda u: np.log(np.exp(u).sum()),
            {
                "en": "The formula is right, but `np.exp` overflows before `np.log` can undo it. "
                "Give `np.exp` only shifted logits, and use the law for the logarithm of a product.",
                "ja": "式は合っていますが、`np.log` で戻す前に `np.exp` がオーバーフローします。"
                "`np.exp` にはずらした値だけを渡し、掛け算の対数の法則を使いましょう。",
            },
        ),
        Mistake(
            "shift_not_undone",
            lambda u: np.log(np.exp(u - u.max()).sum()),
            {
                "en": "This is log S alone. You took the maximum away, and must put it back.",
                "ja": "これは log S だけの値です。引いた最大値を、最後に戻す必要があります。",
            },
        ),
        Mistake(
            "logarithms_multiplied",
            lambda u: u.max() * np.log(np.exp(u - u.max()).sum()),
            {
                "en": "The logarithm of a product is the sum of the logarithms, not their product.",
                "ja": "掛け算の対数は、対数どうしの掛け算ではなく足し算になります。",
            },
        ),
        Mistake(
            "log_of_each_term",
            np.sum,
            {
                "en": "This is the sum of the logits. The logarithm of a sum is not the sum of the "
                "logarithms: add the exponentials first, and take one logarithm at the end.",
                "ja": "これはロジットの合計です。合計の対数は、対数の合計とは違います。"
                "先に指数関数の値を足して、最後に1回だけ対数をとりましょう。",
            },
        ),
    ],
)


def _logits_and_temperatures(rng: np.random.Generator) -> list[Arguments]:
    cases = [(rng.uniform(-3, 3, n).round(1), t) for n, t in [(3, 2.0), (4, 0.5), (5, 5.0)]]
    return [(np.array([1.0, 2.0]), 0.5), *cases, (np.array([9.0, 8.99, 1.0]), 0.01)]


THERMOSTAT = Exercise(
    id="2.6",
    kind="bug",
    title={"en": "A dial that does nothing", "ja": "効かない温度"},
    prompt={
        "en": """
This function gives the same probabilities at every temperature. Find out why, and mend it. It
should stay safe at a temperature as low as 0.01.""",
        "ja": """
次の関数は、温度をいくつにしても同じ確率を返します。原因を見つけて直してください。\
温度を 0.01 まで下げても、安全に計算できるようにしましょう。""",
    },
    starter="""
def warm_softmax(u, T):
    exponentials = np.exp(u - u.max()) / T
    return exponentials / exponentials.sum()""",
    cases=_logits_and_temperatures,
    without=["softmax", "log_softmax"],
    picture="bars",
    hints=[
        {
            "en": "If every exponential is halved, what happens to their sum, and to the result?",
            "ja": "指数関数の値をすべて半分にすると、合計と、割った結果はどうなるでしょうか。",
        },
        {
            "en": "The division by `T` belongs inside `np.exp`, and must cover the maximum too.",
            "ja": "`T` で割る計算は `np.exp` の中に入れます。最大値も一緒に割るようにしましょう。",
        },
    ],
    solution="""
def warm_softmax(u, T):
    exponentials = np.exp((u - u.max()) / T)
    return exponentials / exponentials.sum()""",
    explanation={
        "en": "Dividing the exponentials divides the top and the bottom alike, so `T` cancels. It "
        "must divide the logits. The largest exponent is still 0, so nothing overflows.",
        "ja": "指数関数の値を割ると、分子も分母も同じように割られて、`T` が約分で消えてしまいます。"
        "割るのはロジットのほうです。こうしても指数の最大値は 0 のままなので、オーバーフローしません。",
    },
    also_right="def warm_softmax(u, T):\n    z = u / T\n    return np.exp(z - np.logaddexp.reduce(z))",
    mistakes=[
        Mistake(
            "temperature_cancels",
            lambda u, T: softmax(u),
            {
                "en": "`T` still has no effect. It must divide every logit, before `np.exp`. Note "
                "that `u - u.max() / T` divides only the maximum.",
                "ja": "まだ `T` が効いていません。`np.exp` の前に、すべてのロジットを割りましょう。"
                "`u - u.max() / T` と書くと、最大値だけが割られます。",
            },
        ),
        Mistake(
            "temperature_multiplied",
            lambda u, T: softmax(u * T),
            {
                "en": "You multiplied by `T`. A high temperature should narrow the gaps, so divide.",
                "ja": "`T` を掛けています。温度が高いほど差が縮まるように、`T` で割りましょう。",
            },
        ),
        Mistake(
            "overflow_when_cold",
            lambda u, T: OVERFLOW.answer(u / T),
            {
                "en": "A low temperature makes the logits huge, and `np.exp` overflows. "
                "Subtract the maximum first, and then divide the difference by `T`.",
                "ja": "温度が低いとロジットが巨大になり、`np.exp` がオーバーフローします。"
                "先に最大値を引き、その差を `T` で割りましょう。",
            },
        ),
    ],
)

EXERCISES = [UNDERFLOW, BY_HAND, BOUNDS, ROWS, LOG_SUM, THERMOSTAT]
