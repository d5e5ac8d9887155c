"""Lesson 04: the exponential moving average."""

from dataclasses import replace

import numpy as np

from ...maths import ema
from ..misconceptions import (
    ALPHA_SWAPPED,
    FIRST_LEFT_AT_ZERO,
    INTEGER_TRUNCATION,
    ONE_PASS_TOO_FEW,
    PREVIOUS_INPUT,
    STARTED_FROM_ZERO,
)
from ..model import Arguments, Exercise, Mistake

_BATH_ALPHA = Mistake(
    "bath_alpha",
    lambda v, alpha: ema(v, 0.9),
    {
        "en": "You mixed with 0.9 and 0.1, as in the bath. Use the α that you are given, and 1 − α.",
        "ja": "お風呂の例と同じ 0.9 と 0.1 で混ぜています。指定された α と、1 − α を使いましょう。",
    },
)
_RULE_MISTAKES = [ALPHA_SWAPPED, STARTED_FROM_ZERO, FIRST_LEFT_AT_ZERO, PREVIOUS_INPUT, _BATH_ALPHA]


def vectors_and_alphas(rng: np.random.Generator) -> list[Arguments]:
    # Whole numbers show truncation. No alpha is 0.5, which would hide a swap.
    cases: list[Arguments] = [(np.array([10, 0, 5]), 0.9), (np.array([3, -4, 8, 1]), 0.7)]
    for size, alpha in [(4, 0.8), (6, 0.25), (12, 0.9), (30, 0.6)]:
        cases.append((rng.uniform(-9, 9, size).round(1), alpha))
    return cases


def with_passes(rng: np.random.Generator) -> list[Arguments]:
    cases = zip(vectors_and_alphas(rng), (3, 2, 1, 0, 5, 4), strict=True)
    return [(*case, times) for case, times in cases]


BY_HAND = Exercise(
    id="4.1",
    kind="by_hand",
    title={"en": "Three steps on paper", "ja": "3つの成分をならす"},
    prompt={
        "en": r"Find the EMA of $\boldsymbol{v} = (10, 30, 5)$ on paper, this time with $\alpha = 0.8$.",
        "ja": r"今度は $\alpha = 0.8$ として、$\boldsymbol{v} = (10, 30, 5)$ の EMA を手で計算してください。",
    },
    starter="smoothed = [..., ..., ...]",
    hints=[
        {
            "en": "The first component is copied. After that, mix 80% of the previous result with 20% of the new value.",
            "ja": "最初の成分はそのままです。その先は、1つ前の結果を 80%、新しい値を 20% の割合で混ぜます。",
        },
        {
            "en": r"$w_1 = 0.8 \times 10 + 0.2 \times 30$. For $w_2$, the old water is this result.",
            "ja": r"$w_1 = 0.8 \times 10 + 0.2 \times 30$ です。$w_2$ の計算では、この結果が「元の水」になります。",
        },
    ],
    solution="smoothed = [10, 14, 12.2]",
    explanation={
        "en": r"$w_0 = 10$, then $w_1 = 0.8 \times 10 + 0.2 \times 30 = 14$, then $w_2 = 0.8 \times 14 + 0.2 \times 5 = 12.2$.",
        "ja": r"$w_0 = 10$、$w_1 = 0.8 \times 10 + 0.2 \times 30 = 14$、$w_2 = 0.8 \times 14 + 0.2 \times 5 = 12.2$ です。",
    },
    also_right="smoothed = vv.ema([10, 30, 5], 0.8)",
    mistakes=[replace(each, answer=each.answer([10, 30, 5], 0.8)) for each in _RULE_MISTAKES],
)

FUNCTION = Exercise(
    id="4.2",
    kind="function",
    title={"en": "Your own EMA", "ja": "EMA を自作する"},
    prompt={
        "en": """
Write `my_ema(v, alpha)`. It receives a NumPy array of any length, and returns a new array with all
the smoothed values. It must leave `v` as it was.""",
        "ja": "関数 `my_ema(v, alpha)` を書いてください。NumPy 配列（成分の個数は自由）を受け取り、平滑化した値をすべて入れた新しい配列を返す関数です。`v` は書き換えないでください。",
    },
    starter="def my_ema(v, alpha):\n    return ...",
    cases=vectors_and_alphas,
    without=["ema", "ema_matrix"],
    picture="curves",
    hints=[
        {
            "en": "Make `w` with `np.zeros`. The rule has two lines: the first goes before a loop, and the second inside it.",
            "ja": "`np.zeros` で `w` を作ります。規則の1行目はループの前に、2行目はループの中に書きます。",
        },
        {
            "en": "After `w[0] = v[0]`, start the loop with `for i in range(1, len(v)):`. Inside it, work out `w[i]` from `w[i - 1]` and `v[i]`. Return `w` after the loop.",
            "ja": "`w[0] = v[0]` のあと、`for i in range(1, len(v)):` でループを始めます。その中で `w[i - 1]` と `v[i]` から `w[i]` を求め、ループが終わってから `w` を返します。",
        },
    ],
    solution="""
def my_ema(v, alpha):
    w = np.zeros(len(v))
    w[0] = v[0]
    for i in range(1, len(v)):
        w[i] = alpha * w[i - 1] + (1 - alpha) * v[i]
    return w""",
    explanation={
        "en": "The code is the two lines of the rule. The loop starts at 1, because component 0 has no previous result to mix with.",
        "ja": "規則の2行を、そのままコードにしたものです。0 番の成分には「1つ前の結果」がないので、ループは 1 から始めます。",
    },
    also_right="""
def my_ema(v, alpha):
    w = [v[0]]
    for new in v[1:]:
        w.append(new + alpha * (w[-1] - new))
    return w""",
    mistakes=[
        *_RULE_MISTAKES,
        INTEGER_TRUNCATION,
        Mistake(
            "returned_in_loop",
            lambda v, alpha: np.r_[ema(v[:2], alpha), np.zeros(len(v) - 2)],
            {
                "en": "Your loop stops after one turn, because `return` is inside it. Line `return` up with `for`.",
                "ja": "`return` がループの中にあるため、1周で終わっています。`return` の字下げを `for` にそろえましょう。",
            },
        ),
    ],
)

ALPHA_ONE = Exercise(
    id="4.3",
    kind="predict",
    title={"en": "All past, no present", "ja": "過去だけを見ると"},
    prompt={
        "en": r"""
Without running anything: what is the EMA of $(3, 8, 1)$ with $\alpha = 1$?

- (a) $(3, 8, 1)$
- (b) $(4, 4, 4)$
- (c) $(3, 3, 8)$
- (d) $(3, 3, 3)$""",
        "ja": r"""
コードを実行せずに考えましょう。$\alpha = 1$ のとき、$(3, 8, 1)$ の EMA はどれでしょうか。

- (a) $(3, 8, 1)$
- (b) $(4, 4, 4)$
- (c) $(3, 3, 8)$
- (d) $(3, 3, 3)$""",
    },
    starter="answer = ...",
    choices=("a", "b", "c", "d"),
    hints=[
        {
            "en": "How much of each bucket gets into the bath?",
            "ja": "バケツの水は、どれだけ浴槽に入るでしょうか。",
        },
        {
            "en": r"The rule becomes $w_i = 1 \times w_{i-1} + 0 \times v_i$.",
            "ja": r"規則は $w_i = 1 \times w_{i-1} + 0 \times v_i$ になります。",
        },
    ],
    solution='answer = "d"',
    explanation={
        "en": "No new water gets in, so every result repeats the one before it. The curve is flat, at the height of the first component.",
        "ja": "新しい水がまったく入らないので、どの結果も1つ前と同じです。曲線は、最初の成分の高さで平らになります。",
    },
    also_right="""
options = [[3, 8, 1], [4, 4, 4], [3, 3, 8], [3, 3, 3]]
answer = "abcd"[options.index(vv.ema([3, 8, 1], 1).tolist())]""",
    mistakes=[
        replace(ALPHA_SWAPPED, answer="a"),
        Mistake(
            "plain_mean",
            "b",
            {
                "en": "That is the ordinary average of all three. The EMA never looks ahead, and it always starts at the first value.",
                "ja": "それは3つの値のふつうの平均です。EMA は未来の値を使わず、必ず最初の値から始まります。",
            },
        ),
        replace(PREVIOUS_INPUT, answer="c"),
    ],
)

WEIGHT = Exercise(
    id="4.4",
    kind="by_hand",
    title={"en": "What is left of one bucket", "ja": "1杯の水はどれだけ残るか"},
    prompt={
        "en": r"With $\alpha = 0.8$, what is the weight of $v_3$ in $w_5$? Give all its decimals.",
        "ja": r"$\alpha = 0.8$ のとき、$w_5$ の中での $v_3$ の重みはいくつでしょうか。四捨五入せずに答えてください。",
    },
    starter="weight = ...",
    hints=[
        {
            "en": "What weight does $v_3$ have in $w_3$, when it has just come in?",
            "ja": "$v_3$ が入った直後、つまり $w_3$ の中では、$v_3$ の重みはいくつでしょうか。",
        },
        {
            "en": "It comes in with 0.2. Each step after that multiplies its weight by 0.8. How many steps lead from $w_3$ to $w_5$?",
            "ja": "入った直後の重みは 0.2 で、その後は1歩ごとに 0.8 倍になります。$w_3$ から $w_5$ までは何歩でしょうか。",
        },
    ],
    solution="weight = 0.2 * 0.8**2",
    explanation={
        "en": r"It came in two steps ago, so its weight is $0.2 \times 0.8^2 = 0.128$.",
        "ja": r"2歩前に入った成分なので、重みは $0.2 \times 0.8^2 = 0.128$ です。",
    },
    also_right="weight = vv.ema([0, 0, 0, 1, 0, 0], 0.8)[5]",
    mistakes=[
        replace(ALPHA_SWAPPED, answer=0.8 * 0.2**2),
        Mistake(
            "entered_whole",
            0.8**2,
            {
                "en": "Only the first component starts with the weight 1. Every other one comes in with 1 − α.",
                "ja": "重みが 1 から始まるのは、最初の成分だけです。ほかの成分の重みは 1 − α から始まります。",
            },
        ),
        Mistake(
            "index_for_age",
            0.2 * 0.8**3,
            {
                "en": "You multiplied by α three times. The exponent is the number of steps taken since the component came in.",
                "ja": "α を3回掛けています。指数になるのは、その成分が入ったあとに進んだ歩数です。",
            },
        ),
        Mistake(
            "one_step_short",
            0.2 * 0.8,
            {
                "en": "That is its weight in `w[4]`. There is one more step to `w[5]`.",
                "ja": "それは `w[4]` の中での重みです。`w[5]` までは、もう1歩あります。",
            },
        ),
    ],
)

PASSES = Exercise(
    id="4.5",
    kind="bug",
    title={"en": "Passes that go missing", "ja": "回数が合わない"},
    prompt={
        "en": """
This function should make exactly `times` passes, one on each turn of its loop. It has **two**
faults. Find and mend both. (`_` is the usual name for a loop counter that is not used. And
`w = v` is no fault here, because nothing is stored into the array.)""",
        "ja": "次の関数は、ループ1周につき1回ずつ、ちょうど `times` 回 EMA をかけるつもりで書いたものです。ところが、間違いが**2つ**あります。両方を見つけて直してください（`_` は、使わないループ変数によく付ける名前です）。なお、配列に値を書き込まないので、ここでの `w = v` は間違いではありません。",
    },
    starter="""
def smooth_often(v, alpha, times):
    w = v
    for _ in range(1, times):
        w = vv.ema(v, alpha)
    return w""",
    cases=with_passes,
    picture="curves",
    hints=[
        {
            "en": "Follow it by hand with `times = 3`. How many turns does the loop make? Which vector does each turn smooth?",
            "ja": "`times = 3` として、手で追ってみましょう。ループは何周しますか。各周で平滑化しているのは、どのベクトルですか。",
        },
        {
            "en": "`range(1, 3)` gives only 1 and 2. And the second pass must start from the result of the first.",
            "ja": "`range(1, 3)` が数えるのは 1 と 2 だけです。また、2回目は1回目の結果にかける必要があります。",
        },
    ],
    solution="""
def smooth_often(v, alpha, times):
    w = v
    for _ in range(times):
        w = vv.ema(w, alpha)
    return w""",
    explanation={
        "en": "`range(times)` makes the right number of turns, and smoothing `w` lets each pass build on the last. `vv.ema` returns a new array each time, so `v` stays as it was.",
        "ja": "`range(times)` で回数が正しくなり、`w` を平滑化することで前の回の結果が引き継がれます。`vv.ema` は毎回新しい配列を返すので、`v` は元のままです。",
    },
    also_right="""
def smooth_often(v, alpha, times):
    return np.linalg.matrix_power(vv.ema_matrix(len(v), alpha), times) @ v""",
    mistakes=[
        ONE_PASS_TOO_FEW,
        Mistake(
            "restarted_each_pass",
            lambda v, alpha, times: ema(v, alpha, min(times, 1)),
            {
                "en": "Every turn smooths the original `v` again, so the result is only ever one pass. Smooth the latest result instead.",
                "ja": "毎回、元の `v` を平滑化し直しているので、何周しても1回分にしかなりません。直前の結果を平滑化しましょう。",
            },
        ),
        Mistake(
            "one_pass_too_many",
            lambda v, alpha, times: ema(v, alpha, times + 1),
            {
                "en": "You made one pass too many. With `times = 0` the vector must come back unchanged.",
                "ja": "平滑化が1回多すぎます。`times = 0` のときは、元のベクトルがそのまま返るはずです。",
            },
        ),
    ],
)

EXERCISES = [BY_HAND, FUNCTION, ALPHA_ONE, WEIGHT, PASSES]
