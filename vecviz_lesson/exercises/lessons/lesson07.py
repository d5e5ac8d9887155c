"""Lesson 07: where repeated smoothing ends."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from ...arrays import Floats
from ...maths import ema
from ..misconceptions import ALPHA_SWAPPED
from ..model import Arguments, Exercise, Mistake


def _with_tolerances(rng: np.random.Generator) -> list[Arguments]:
    # The first case tells the mistakes apart: its gaps are negative, and its last one is 0.
    cases: list[Arguments] = [
        (np.array([5.0, -15.0, 5.0]), 0.9, 0.1),
        (np.array([5.0, 6.0, -9.0, 5.0]), 0.8, 0.01),
        (np.array([2.0, 2.1, 2.0, 1.9]), 0.7, 0.5),
        (np.array([0.0, 0.4, -0.4, 0.0, 0.1]), 0.6, 0.5),  # small gaps on both sides
    ]
    for size, alpha in [(5, 0.6), (8, 0.9), (20, 0.75)]:
        cases.append((rng.uniform(-9, 9, size).round(1), alpha, 0.001))
    return cases


def _count_passes(
    v: Floats,
    alpha: float,
    tolerance: float,
    size: Callable[[Floats], float] = lambda gaps: np.abs(gaps).max(),
) -> int:
    gaps, passes = v - v[0], 0
    while size(gaps) >= tolerance:
        gaps, passes = ema(gaps, alpha), passes + 1
    return passes


GUESS = Exercise(
    id="7.1",
    kind="predict",
    title={"en": "The same buckets, backwards", "ja": "バケツの順番を逆にすると"},
    prompt={
        "en": r"""
Reverse the bath's vector to get $(30, 10, 40, 20)$, and smooth it again and again, this time with
$\alpha = 0.5$. If our guess is right, which number do all the components approach?

- (a) 0
- (b) 20
- (c) 25
- (d) 30""",
        "ja": r"""
お風呂のベクトルを逆順にした $(30, 10, 40, 20)$ に、今度は $\alpha = 0.5$ の EMA を何度もかけます。いま立てた予想が正しければ、すべての成分はどの数に近づくでしょうか。

- (a) 0
- (b) 20
- (c) 25
- (d) 30""",
    },
    starter="answer = ...",
    choices=("a", "b", "c", "d"),
    hints=[
        {
            "en": "One component is never changed by a pass. Which?",
            "ja": "何回かけても変わらない成分が1つあります。どれでしょうか。",
        },
        {
            "en": "Every pass begins with $w_0 = v_0$. A flat line has to go through that point.",
            "ja": "どの回も $w_0 = v_0$ から始まります。平らな線は、この点を通るはずです。",
        },
    ],
    solution='answer = "d"',
    explanation={
        "en": "The first component stays at 30 for ever, so a flat line can have no other height. The same four numbers in another order have another limit.",
        "ja": "最初の成分はずっと 30 のままなので、平らになるならその高さしかありません。同じ4つの数でも、順番が変われば行き着く先が変わります。",
    },
    also_right="""
[end] = set(vv.ema([30, 10, 40, 20], 0.5, 100).round(9))
answer = "abcd"[[0, 20, 25, 30].index(end)]""",
    mistakes=[
        Mistake(
            "fades_to_zero",
            "a",
            {
                "en": "The hills and valleys shrink, but the values do not fade to nothing. Mixing warm water never gives ice.",
                "ja": "山や谷は小さくなりますが、値そのものが消えていくわけではありません。ぬるい水をいくら混ぜても、氷にはなりません。",
            },
        ),
        Mistake(
            "order_ignored",
            "b",
            {
                "en": "That was the limit before we reversed the vector, and it is now the last component. The EMA runs from left to right, so order matters.",
                "ja": "それは逆順にする前の行き先で、今は最後の成分です。EMA は左から右へ進むので、順番が結果を左右します。",
            },
        ),
        Mistake(
            "plain_mean",
            "c",
            {
                "en": "That is the ordinary average. But a pass never changes the first component, so that one could never get there.",
                "ja": "それはふつうの平均です。しかし、最初の成分は何回かけても変わらないので、平均には近づけません。",
            },
        ),
    ],
)

TWO_DIMENSIONS = Exercise(
    id="7.2",
    kind="by_hand",
    title={"en": "Three passes in one line", "ja": "3回分を1行で"},
    prompt={
        "en": r"Smooth $(10, 260)$ three times with $\alpha = 0.8$. What is component 1 then? Use the gap, so that you need not work through the passes.",
        "ja": r"$(10, 260)$ に $\alpha = 0.8$ の EMA を3回かけると、1 番の成分はいくつになるでしょうか。1回ずつ計算せず、「ずれ」を使って求めてください。",
    },
    starter="component = ...",
    hints=[
        {
            "en": "Find the gap at the start. What does each pass multiply it by?",
            "ja": "まず、最初のずれを求めます。1回かけるごとに、ずれは何倍になるでしょうか。",
        },
        {
            "en": "The gap starts at 250, and is multiplied by 0.2 three times. Then add the first component back.",
            "ja": "最初のずれは 250 で、これに 0.2 を3回掛けます。最後に、最初の成分を足します。",
        },
    ],
    solution="component = 10 + 0.2**3 * 250",
    explanation={
        "en": "The gap goes from 250 to 50, 10 and 2. So the component is $10 + 2 = 12$.",
        "ja": "ずれは 250 から 50、10、2 と縮みます。したがって、成分は $10 + 2 = 12$ です。",
    },
    also_right="component = vv.ema([10, 260], 0.8, times=3)[1]",
    mistakes=[
        replace(ALPHA_SWAPPED, answer=138),
        Mistake(
            "gap_for_value",
            2,
            {
                "en": "That is the gap that is left. The component lies that far above the first component.",
                "ja": "それは、残っているずれです。成分の値は、最初の成分にそのずれを足したものです。",
            },
        ),
        Mistake(
            "one_pass_only",
            60,
            {
                "en": "That is the value after one pass. We make three.",
                "ja": "それは1回かけたときの値です。3回かけましょう。",
            },
        ),
        Mistake(
            "value_shrunk",
            0.2**3 * 260,
            {
                "en": "You shrank the component itself. What shrinks is its gap from the first component.",
                "ja": "成分そのものを縮めています。縮むのは、最初の成分からのずれです。",
            },
        ),
        Mistake(
            "one_pass_too_few",
            20,
            {
                "en": "That is the value after two passes. One more is needed.",
                "ja": "それは2回かけたときの値です。あと1回必要です。",
            },
        ),
    ],
)

FOUR_DIMENSIONS = Exercise(
    id="7.3",
    kind="proof",
    title={"en": "The proof in four dimensions", "ja": "4次元での証明"},
    prompt={
        "en": r"""
Carry the proof to four components, with $\alpha = 0.8$. One pass turns the gaps into

$$\begin{aligned}
h_1 &= 0.8 \, g_0 + 0.2 \, g_1 \\
h_2 &= 0.64 \, g_0 + 0.16 \, g_1 + 0.2 \, g_2 \\
h_3 &= 0.512 \, g_0 + 0.128 \, g_1 + 0.16 \, g_2 + 0.2 \, g_3
\end{aligned}$$

Complete this sentence with the smallest number that is true for every vector: "After the pass, no
gap is larger in size than `factor` times $G$." Give all its decimals.""",
        "ja": r"""
成分が4つで $\alpha = 0.8$ の場合に、同じ証明をしてみましょう。1回かけたあとのずれは、次のようになります。

$$\begin{aligned}
h_1 &= 0.8 \, g_0 + 0.2 \, g_1 \\
h_2 &= 0.64 \, g_0 + 0.16 \, g_1 + 0.2 \, g_2 \\
h_3 &= 0.512 \, g_0 + 0.128 \, g_1 + 0.16 \, g_2 + 0.2 \, g_3
\end{aligned}$$

「1回かけたあと、どのずれの大きさも $G$ の `factor` 倍以下である」。これがどんなベクトルでも成り立つような、最小の `factor` を求めてください。四捨五入はしません。""",
    },
    starter="factor = ...",
    hints=[
        {
            "en": "One of the old gaps is always 0. In the worst case, all the others are as large as $G$.",
            "ja": "元のずれのうち、1つは必ず 0 です。最悪の場合には、残りがすべて $G$ になります。",
        },
        {
            "en": "In each line, add up the weights except that of $g_0$. Your factor must cover all three lines.",
            "ja": "各行で、$g_0$ 以外の重みを合計します。求める倍率は、3行すべてに通用しなければなりません。",
        },
    ],
    solution="factor = 0.128 + 0.16 + 0.2",
    explanation={
        "en": "The three lines give 0.2, 0.36 and 0.488. The last is the largest, and the gaps $(0, G, G, G)$ really reach it. There is a short cut: the weights add up to 1, so the factor is $1 - 0.512$. The next section uses it.",
        "ja": "3つの行から、0.2、0.36、0.488 が得られます。最大は最後の行で、ずれが $(0, G, G, G)$ のときに実際にこの倍率になります。重みの合計は 1 なので、$1 - 0.512$ と計算する近道もあります。次の節では、この近道を使います。",
    },
    also_right="""
from itertools import product

factor = np.abs(vv.ema([(0, *gaps) for gaps in product([-1, 0, 1], repeat=3)], 0.8)).max()""",
    mistakes=[
        Mistake(
            "newest_only",
            0.2,
            {
                "en": "That covers component 1. The later components also inherit some of the gaps before them.",
                "ja": "その倍率で足りるのは、1 番の成分だけです。後ろの成分は、手前の成分のずれも受け継ぎます。",
            },
        ),
        Mistake(
            "last_line_missed",
            0.36,
            {
                "en": "That covers components 1 and 2. Component 3 can keep more of the gap.",
                "ja": "その倍率で足りるのは、2 番の成分までです。3 番の成分には、もっと大きなずれが残ることがあります。",
            },
        ),
        Mistake(
            "share_removed",
            0.512,
            {
                "en": "That weight falls on a gap of 0, so it is the share that disappears. We want the share that can remain.",
                "ja": "その重みは 0 のずれに掛かるので、「消える割合」にあたります。求めるのは「残りうる割合」です。",
            },
        ),
        Mistake(
            "first_gap_counted",
            1,
            {
                "en": "True, but it does not show that anything shrinks. Use the fact that component 0 has no gap from itself.",
                "ja": "1 倍以下なのは確かですが、それでは縮むとは言えません。0 番の成分のずれが 0 であることを使いましょう。",
            },
        ),
    ],
)

PASSES_NEEDED = Exercise(
    id="7.4",
    kind="function",
    title={"en": "Count the passes", "ja": "必要な回数を数える"},
    prompt={
        "en": """
Write `passes_needed(v, alpha, tolerance)`. It returns the smallest number of passes after which
the largest gap is below `tolerance`. That is 0 if the array `v` is flat enough already. You may use
`vv.ema`, and assume that `alpha` and `tolerance` are above 0.""",
        "ja": "関数 `passes_needed(v, alpha, tolerance)` を書いてください。最大のずれが許容誤差 `tolerance` より小さくなるまでに必要な、最小の回数を返す関数です。配列 `v` がはじめから十分に平らなら、答えは 0 です。`vv.ema` を使ってかまいません。`alpha` と `tolerance` は 0 より大きいとします。",
    },
    starter="def passes_needed(v, alpha, tolerance):\n    return ...",
    cases=_with_tolerances,
    hints=[
        {
            "en": "Keep the current curve in one variable and a count in another. While the curve is not flat enough, smooth it once and add 1 to the count.",
            "ja": "今の曲線と回数を、それぞれ変数に入れておきます。曲線が十分に平らでない間は、1回平滑化して、回数に 1 を足します。",
        },
        {
            "en": "Begin with `w = v` and `passes = 0`. The loop starts with `while np.abs(w - v[0]).max() >= tolerance:`, where `>=` means “is at least”.",
            "ja": "`w = v`、`passes = 0` から始めます。ループの先頭は `while np.abs(w - v[0]).max() >= tolerance:` です（`>=` は「以上」）。",
        },
    ],
    solution="""
def passes_needed(v, alpha, tolerance):
    w = v
    passes = 0
    while np.abs(w - v[0]).max() >= tolerance:
        w = vv.ema(w, alpha)
        passes = passes + 1
    return passes""",
    explanation={
        "en": "The test comes before each pass, so a flat vector gives 0. With exact numbers, our proof is what guarantees that this loop ever stops.",
        "ja": "かける前に毎回判定するので、平らなベクトルでは 0 が返ります。数を厳密に扱う限り、このループはいつか必ず止まります。それを保証しているのが、先ほどの証明です。",
    },
    also_right="""
def passes_needed(v, alpha, tolerance):
    for times in range(1000):
        if all(-tolerance < value - v[0] < tolerance for value in vv.ema(v, alpha, times)):
            return times""",
    mistakes=[
        Mistake(
            "sign_kept",
            partial(_count_passes, size=np.max),
            {
                "en": "You missed the gaps below `v[0]`, which are negative. Take `np.abs` before `max`.",
                "ja": "`v[0]` より下にある、負のずれを見落としています。`max` の前に `np.abs` を使いましょう。",
            },
        ),
        Mistake(
            "range_for_gap",
            partial(_count_passes, size=np.ptp),
            {
                "en": "You measure from the lowest component to the highest. A gap is measured from `v[0]`.",
                "ja": "最小の成分と最大の成分の差を測っています。ずれは、`v[0]` から測ります。",
            },
        ),
        Mistake(
            "alpha_not_passed",
            lambda v, alpha, tolerance: _count_passes(v, 0.9, tolerance),
            {
                "en": "You always smooth with α = 0.9, the usual value of `vv.ema`. Hand it your `alpha` too.",
                "ja": "いつも `vv.ema` のデフォルト値の α = 0.9 で平滑化しています。`alpha` も渡しましょう。",
            },
        ),
        Mistake(
            "last_component_only",
            partial(_count_passes, size=lambda gaps: abs(gaps[-1])),
            {
                "en": "You watch only the last component. Its gap can be small by chance while another is large. Take the largest of all.",
                "ja": "最後の成分しか見ていません。そのずれがたまたま小さくても、ほかのずれは大きいことがあります。全成分の最大を調べましょう。",
            },
        ),
        Mistake(
            "one_pass_too_few",
            lambda *case: max(_count_passes(*case) - 1, 0),
            {
                "en": "Your count is one too few. The pass that brings the gap below the tolerance counts too.",
                "ja": "回数が1回足りません。ずれが許容誤差を下回った、最後の1回も数えます。",
            },
        ),
        Mistake(
            "one_pass_too_many",
            lambda *case: _count_passes(*case) + 1,
            {
                "en": "Your count is one too many. Before the first pass it should be 0.",
                "ja": "回数が1回多すぎます。まだかけていないときの回数は 0 です。",
            },
        ),
        Mistake(
            "smoothed_before_looking",
            lambda *case: max(_count_passes(*case), 1),
            {
                "en": "This vector is flat enough already. Look at the gap before you make the first pass.",
                "ja": "このベクトルは、はじめから十分に平らです。1回目をかける前に、ずれを調べましょう。",
            },
        ),
    ],
)

PARADOX = Exercise(
    id="7.5",
    kind="predict",
    title={"en": "Two proofs that seem to clash", "ja": "2つの証明は矛盾する？"},
    prompt={
        "en": r"""
Take $(1, 5, 9)$ and $(1, -5, 0)$, with $\alpha = 0.9$ and exact fractions. Compare the two results
after 1000 passes, and then compare the two limits. Which is true?

- (a) The results are equal, and so are the limits.
- (b) The results differ, and so do the limits.
- (c) The results differ, but the limits are equal.""",
        "ja": r"""
$(1, 5, 9)$ と $(1, -5, 0)$ に、$\alpha = 0.9$ の EMA を、分数で厳密にかけていきます。1000 回かけた結果どうしと、極限どうしを比べると、正しいのはどれでしょうか。

- (a) 結果は等しく、極限も等しい。
- (b) 結果は異なり、極限も異なる。
- (c) 結果は異なるが、極限は等しい。""",
    },
    starter="answer = ...",
    choices=("a", "b", "c"),
    hints=[
        {
            "en": "Lesson 05 speaks of any number of passes that you can count. Today's proof speaks of the limit.",
            "ja": "レッスン 05 の証明は、有限の回数についての話です。今回の証明は、極限についての話です。",
        },
        {
            "en": "Follow component 1. Its gaps start at 4 and −6, and each pass multiplies both by 0.1. Do they ever become equal? What do they approach?",
            "ja": "1 番の成分を追ってみましょう。ずれは 4 と −6 から始まり、どちらも毎回 0.1 倍になります。等しくなることはあるでしょうか。何に近づくでしょうか。",
        },
    ],
    solution='answer = "c"',
    explanation={
        "en": "Each pass keeps different vectors different, so the results never meet. Yet both come as close as you like to $(1, 1, 1)$. Every pass is injective, but going to the limit is not.",
        "ja": "違うベクトルは何回かけても違うままなので、結果が一致することはありません。それでも、どちらも $(1, 1, 1)$ にいくらでも近づきます。1回1回は単射でも、極限をとる操作は単射ではないのです。",
    },
    also_right="""
from fractions import Fraction

matrix = np.array([[100, 0, 0], [90, 10, 0], [81, 9, 10]], dtype=object)
apart = np.linalg.matrix_power(matrix, 1000) @ [0, 10, 9] * Fraction(1, 100**1000)
answer = "a" if not any(apart) else "c" if max(abs(apart)) < 1e-300 else "b"
""",
    mistakes=[
        Mistake(
            "limit_reached",
            "a",
            {
                "en": "Very close is not equal. With exact numbers, a pass never merges two different vectors, however often you repeat it.",
                "ja": "「とても近い」と「等しい」は違います。厳密に計算すれば、何回かけても、違うベクトルが重なることはありません。",
            },
        ),
        Mistake(
            "limit_injective",
            "b",
            {
                "en": "The limit depends only on the first component, and these two vectors share it.",
                "ja": "極限は最初の成分だけで決まります。この2つのベクトルでは、最初の成分が同じです。",
            },
        ),
    ],
)

EXERCISES = [GUESS, TWO_DIMENSIONS, FOUR_DIMENSIONS, PASSES_NEEDED, PARADOX]
