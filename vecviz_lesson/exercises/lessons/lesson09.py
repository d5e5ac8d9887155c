"""Lesson 09: curves you can trust."""

import numpy as np

from ..model import Arguments, Exercise, Mistake

_ANGLES = np.pi * np.array([1, 1.5, 4])
COSINES = Exercise(
    id="9.1",
    kind="by_hand",
    title={"en": "Round the circle", "ja": "円を回る"},
    prompt={
        "en": r"""
Picture the walk round the circle, and find $\cos(\pi)$, $\cos(1.5\pi)$ and $\cos(4\pi)$ without a
calculator.""",
        "ja": r"円の上を歩く様子を思い浮かべて、$\cos(\pi)$、$\cos(1.5\pi)$、$\cos(4\pi)$ を"
        "電卓なしで求めてください。",
    },
    starter="cosines = [..., ..., ...]",
    hints=[
        {
            "en": r"Each $\pi$ is half a circle. Where do you stand after each walk?",
            "ja": r"$\pi$ ごとに半周です。それぞれ、歩き終えたときにどこにいるでしょうか。",
        },
        {
            "en": "You end at the far left, at the bottom, and back at the start. How far to the "
            "right of the centre is each of those places?",
            "ja": "着くのは順に、左端、いちばん下、出発点です。それぞれ、中心よりどれだけ右でしょうか。",
        },
    ],
    solution="cosines = [-1, 0, 1]",
    explanation={
        "en": "Half a circle ends at the far left, −1. Three quarters end straight below the "
        "centre, 0. Two whole circles end at the start, 1.",
        "ja": "半周すると左端で −1、4分の3周すると中心の真下で 0、2周すると出発点に戻って 1 です。",
    },
    also_right="cosines = np.cos(np.pi * np.array([1, 1.5, 4]))",
    mistakes=[
        Mistake(
            "height_for_cosine",
            np.sin(_ANGLES).round(),
            {
                "en": "You noted how far up you are. The cosine is how far to the right.",
                "ja": "縦の位置を答えています。コサインは、横の位置です。",
            },
        ),
        Mistake(
            "pi_is_whole_circle",
            np.cos(2 * _ANGLES),
            {
                "en": "You took π to be a whole circle. It is half of one.",
                "ja": "π を1周として数えています。π は半周です。",
            },
        ),
        Mistake(
            "angles_for_cosines",
            [180, 270, 720],
            {
                "en": "Those are the angles, in degrees. Now say how far to the right of the centre you stand at each.",
                "ja": "それは、度で表した角度です。それぞれの角度で、中心よりどれだけ右にいるかを答えましょう。",
            },
        ),
        Mistake(
            "bottom_is_negative",
            [-1, -1, 1],
            {
                "en": "At 1.5π you stand straight below the centre. How far to the right of it is that?",
                "ja": "1.5π では、中心の真下にいます。そこは、中心よりどれだけ右でしょうか。",
            },
        ),
        Mistake(
            "left_not_negative",
            [1, 0, 1],
            {
                "en": "To the left of the centre, the cosine is negative.",
                "ja": "中心より左にいるとき、コサインは負になります。",
            },
        ),
    ],
)

_EXPANSION = r"""
$$\begin{aligned}
&(x\,\boldsymbol{c}_0 + y\,\boldsymbol{c}_2) \cdot (x\,\boldsymbol{c}_0 + y\,\boldsymbol{c}_2) \\
&= x^2\,(\boldsymbol{c}_0 \cdot \boldsymbol{c}_0) + 2xy\,(\boldsymbol{c}_0 \cdot \boldsymbol{c}_2)
+ y^2\,(\boldsymbol{c}_2 \cdot \boldsymbol{c}_2) \\
&= \; ?
\end{aligned}$$

- (a) $x^2 + 2xy + y^2$
- (b) $x^2 + y^2$
- (c) $2xy$
- (d) $x + y$"""
PYTHAGORAS = Exercise(
    id="9.2",
    kind="proof",
    title={"en": "It was not luck", "ja": "偶然ではない理由"},
    prompt={
        "en": """
Suppose that two vectors differ by $x$ in component 0 and by $y$ in component 2. Their curves then
differ by $x$ of wave 0 plus $y$ of wave 2, and the squared gap is that difference's dot product
with itself. Dot products multiply out like ordinary brackets: each part on the left meets each
part on the right. What is the last line?
"""
        + _EXPANSION,
        "ja": """
2本のベクトルの差が、成分 0 で $x$、成分 2 で $y$ だとします。曲線の差は「波 0 の $x$ 倍と波 2 の \
$y$ 倍の和」で、この差どうしの内積が、隔たりの2乗です。内積は、ふつうの式と同じように、\
左の各項と右の各項を掛けて展開できます。最後の行に入る式はどれでしょうか。
"""
        + _EXPANSION,
    },
    starter="answer = ...",
    choices=("a", "b", "c", "d"),
    hints=[
        {
            "en": "Look up each of the three dot products in the table above.",
            "ja": "3つの内積の値を、上の表で調べましょう。",
        },
        {
            "en": "From left to right, they are 1, 0 and 1.",
            "ja": "左から順に、1、0、1 です。",
        },
    ],
    solution='answer = "b"',
    explanation={
        "en": "Unit length turns the outer terms into $x^2$ and $y^2$. Being perpendicular removes "
        "the mixed term. What is left is the squared distance between the vectors.",
        "ja": "長さが 1 なので両端の項は $x^2$ と $y^2$ になり、直交しているので真ん中の項は消えます。"
        "残るのは、ベクトルどうしの距離の2乗です。",
    },
    also_right="""
x, y = 2, 7
difference = x * np.array([0.5, 0.5, 0.5, 0.5]) + y * np.array([0.5, -0.5, -0.5, 0.5])
options = [(x + y) ** 2, x**2 + y**2, 2 * x * y, x + y]
answer = "abcd"[options.index(difference @ difference)]""",
    mistakes=[
        Mistake(
            "mixed_term_kept",
            "a",
            {
                "en": "That would be so if both were the same wave. What is the dot product of "
                "two different waves?",
                "ja": "2つが同じ波なら、そうなります。違う波どうしの内積はいくつでしたか。",
            },
        ),
        Mistake(
            "zero_and_one_swapped",
            "c",
            {
                "en": "It is the other way round: a wave with itself gives 1, and with another 0.",
                "ja": "1 と 0 が逆になっています。自分自身との内積が 1、ほかの波との内積が 0 です。",
            },
        ),
        Mistake(
            "squares_dropped",
            "d",
            {
                "en": "Only the dot products in brackets become 1 or 0. The squares stay.",
                "ja": "1 や 0 になるのは、かっこの中の内積だけです。2乗はそのまま残ります。",
            },
        ),
    ],
)

RECIPE = Exercise(
    id="9.3",
    kind="by_hand",
    title={"en": "Read the recipe", "ja": "レシピを読み取る"},
    prompt={
        "en": """
A wave curve has the heights $(5, 1, 2, 4)$. Find components 0 and 2 of the vector that made it.""",
        "ja": "ある波の曲線の高さが $(5, 1, 2, 4)$ でした。元のベクトルの成分 0 と成分 2 を"
        "求めてください。",
    },
    starter="components = [..., ...]",
    hints=[
        {
            "en": "Wave 0 is $(0.5, 0.5, 0.5, 0.5)$, and wave 2 is $(0.5, -0.5, -0.5, 0.5)$.",
            "ja": "波 0 は $(0.5, 0.5, 0.5, 0.5)$、波 2 は $(0.5, -0.5, -0.5, 0.5)$ です。",
        },
        {
            "en": "Component 0 is $2.5 + 0.5 + 1 + 2$. For component 2, mind the two minus signs.",
            "ja": "成分 0 は $2.5 + 0.5 + 1 + 2$ です。成分 2 では、2つのマイナスに注意しましょう。",
        },
    ],
    solution="components = [2.5 + 0.5 + 1 + 2, 2.5 - 0.5 - 1 + 2]",
    explanation={
        "en": "The dot products with waves 0 and 2 are 6 and 3. Each component is spread over the "
        "whole curve, and the dot product gathers it up again.",
        "ja": "波 0、波 2 との内積は、それぞれ 6 と 3 です。どの成分も曲線の全体に広がっていて、"
        "内積がそれを集め直してくれます。",
    },
    also_right="""
from scipy.fft import dct
components = dct([5, 1, 2, 4], norm="ortho")[[0, 2]]""",
    mistakes=[
        Mistake(
            "heights_for_components",
            [5, 2],
            {
                "en": "Those are the heights at positions 0 and 2. Each height is a mixture of "
                "all the components. Take dot products with the waves.",
                "ja": "それは位置 0 と位置 2 での高さです。高さには、すべての成分が混ざっています。"
                "波との内積を求めましょう。",
            },
        ),
        Mistake(
            "waves_not_unit",
            [12, 6],
            {
                "en": "You used waves made of 1 and −1. The unit waves have 0.5 and −0.5.",
                "ja": "1 と −1 でできた波を使っています。単位ベクトルの波では 0.5 と −0.5 です。",
            },
        ),
        Mistake(
            "alternating_wave",
            [6, 1],
            {
                "en": "Check the signs of wave 2. It is a valley: plus, minus, minus, plus.",
                "ja": "波 2 の符号を確かめましょう。谷の形なので、正、負、負、正の順です。",
            },
        ),
    ],
)

FEWER_TERMS = Exercise(
    id="9.4",
    kind="predict",
    title={"en": "Gaps with terms left out", "ja": "項を捨てたときの隔たり"},
    prompt={
        "en": """
We draw two vectors with only their first 13 terms. Compared with the true distance between the
vectors, the gap between the curves is…

- (a) always the same
- (b) never smaller
- (c) never larger
- (d) sometimes larger and sometimes smaller""",
        "ja": """
2本のベクトルを、最初の 13 項だけで描きます。曲線どうしの隔たりは、ベクトルの本当の距離と\
比べてどうなるでしょうか。

- (a) いつも等しい
- (b) 小さくなることはない
- (c) 大きくなることはない
- (d) 大きくなることも、小さくなることもある""",
    },
    starter="answer = ...",
    choices=("a", "b", "c", "d"),
    hints=[
        {
            "en": "The squared gap is a sum with one squared difference for each term drawn.",
            "ja": "隔たりの2乗は、描いた項ごとの「得点の差の2乗」を合計したものです。",
        },
        {
            "en": "A square is never negative. What happens to the sum if you leave some out?",
            "ja": "2乗は負になりません。そのいくつかを足さないでおくと、合計はどうなりますか。",
        },
    ],
    solution='answer = "c"',
    explanation={
        "en": "The squared distance adds up the squared differences of all the scores. The squared "
        "gap adds only the first 13. None of the rest is negative, so the gap cannot be larger.",
        "ja": "距離の2乗は、すべての得点の差の2乗の合計です。隔たりの2乗は、そのうち最初の 13 個"
        "だけの合計です。残りはどれも負ではないので、隔たりのほうが大きくなることはありません。",
    },
    also_right="""
reference, a, b = np.random.default_rng(0).normal(size=(3, 200, 20))
basis = vv.WaveBasis.fit(reference)
gaps = np.linalg.norm(basis.curves(a, 13) - basis.curves(b, 13), axis=1)
excess = (gaps - np.linalg.norm(a - b, axis=1)).round(9)
answer = "abcd"[int((excess > 0).any()) + 2 * int((excess < 0).any())]""",
    mistakes=[
        Mistake(
            "smooth_is_lossless",
            "a",
            {
                "en": "That holds for complete curves. What if the vectors differ only in a score "
                "that is left out?",
                "ja": "それは完全な曲線の場合です。捨てた得点だけが違う2本なら、どうなるでしょうか。",
            },
        ),
        Mistake(
            "loss_adds_distance",
            "b",
            {
                "en": "Leaving out a term hides a difference. It does not add one.",
                "ja": "項を捨てると、違いが隠れます。違いが増えるわけではありません。",
            },
        ),
        Mistake(
            "terms_cancel",
            "d",
            {
                "en": "At a single position, one wave can cancel another. But over the whole "
                "curve the waves are perpendicular, so each adds its own square to the sum.",
                "ja": "1つの位置だけを見れば、波どうしが打ち消し合うこともあります。しかし曲線全体では"
                "波は直交しているので、どの項も自分の2乗を合計に加えるだけです。",
            },
        ),
    ],
)


def curves_and_bases(rng: np.random.Generator) -> list[Arguments]:
    def perpendicular_rows(n: int) -> np.ndarray:
        return np.linalg.qr(rng.normal(size=(n, n))).Q

    def waves(n: int) -> np.ndarray:
        rows = np.cos(np.pi * np.outer(np.arange(n), np.arange(n) + 0.5) / n)
        # Rounded, so that the feedback shows a zero as 0 and not as 5e-17.
        return np.round(rows / np.linalg.norm(rows, axis=1, keepdims=True), 14)

    # No 2 × 2 case: its tables can be symmetric, which would hide a missing transpose.
    return [
        (rng.uniform(-5, 5, n).round(1), waves(n), perpendicular_rows(n), rng.integers(1, 4, n) / 2)
        for n in (3, 4, 5, 8, 20)
    ]


READ_BACK = Exercise(
    id="9.5",
    kind="function",
    title={"en": "From curve to vector", "ja": "曲線からベクトルへ"},
    prompt={
        "en": """
Write your own `basis.vectors`. `read_back(curve, waves, axes, centre)` receives a complete curve,
the waves and the principal axes (one in each row) and the centre. It returns the vector that made
the curve. Undo the steps of `wave_curve`, last step first.""",
        "ja": """
`basis.vectors` を自分で作りましょう。`read_back(curve, waves, axes, centre)` は、完全な曲線、波と\
主軸（どちらも1行に1本）、中心を受け取り、元のベクトルを返します。`wave_curve` の手順を、\
最後のものから順に戻してください。""",
    },
    starter="def read_back(curve, waves, axes, centre):\n    return ...",
    cases=curves_and_bases,
    picture="curves",
    hints=[
        {
            "en": "First get the scores: they are the curve's dot products with the waves. "
            "`table @ x` gives the dot product of `x` with each row of a table.",
            "ja": "まず得点を求めます。得点は、曲線とそれぞれの波との内積です。"
            "`table @ x` で、表の各行と `x` との内積が求まります。",
        },
        {
            "en": "The scores say how far to go along each axis, starting from the centre. "
            "`amounts @ table` adds up so much of each row.",
            "ja": "得点は、中心から各主軸に沿ってどれだけ進むかを表します。"
            "`amounts @ table` で、各行に分量を掛けて足し合わせられます。",
        },
    ],
    solution="""
def read_back(curve, waves, axes, centre):
    scores = waves @ curve
    return centre + scores @ axes""",
    explanation={
        "en": "Dot products with the waves give the scores. Mixing the axes by those scores gives "
        "the way from the centre to the vector. Nothing is divided by a small number, as it was "
        "in undoing the EMA.",
        "ja": "波との内積で得点が求まり、その得点で主軸を混ぜると、中心からベクトルまでの移動になります。"
        "EMA を戻すときと違って、小さな数で割るところがありません。",
    },
    also_right="""
def read_back(curve, waves, axes, centre):
    return np.linalg.solve(waves.T @ axes, curve) + centre""",
    mistakes=[
        Mistake(
            "centre_forgotten",
            lambda curve, waves, axes, centre: waves @ curve @ axes,
            {
                "en": "This is the way from the centre to the vector. Add the centre back.",
                "ja": "これは、中心からベクトルまでの移動です。最後に中心を足しましょう。",
            },
        ),
        Mistake(
            "centre_subtracted",
            lambda curve, waves, axes, centre: waves @ curve @ axes - centre,
            {
                "en": "Drawing subtracted the centre, so undoing must add it.",
                "ja": "描くときに中心を引いたので、戻すときには足します。",
            },
        ),
        Mistake(
            "scores_for_vector",
            lambda curve, waves, axes, centre: waves @ curve,
            {
                "en": "These are the scores. Now use them as amounts of the axes.",
                "ja": "これは得点です。次に、この得点を分量にして、主軸を混ぜましょう。",
            },
        ),
        Mistake(
            "axes_not_mixed",
            lambda curve, waves, axes, centre: axes @ (waves @ curve) + centre,
            {
                "en": "`axes @ scores` takes dot products with the axes. To add up so much of "
                "each axis, put the scores on the left.",
                "ja": "`axes @ scores` は、主軸との内積です。主軸に得点を掛けて足し合わせるには、"
                "得点を左に書きます。",
            },
        ),
        Mistake(
            "waves_mixed_again",
            lambda curve, waves, axes, centre: curve @ waves @ axes + centre,
            {
                "en": "`curve @ waves` mixes the waves again. For dot products with the waves, "
                "put the table on the left.",
                "ja": "`curve @ waves` では、波をもう一度混ぜてしまいます。"
                "波との内積を求めるには、表を左に書きます。",
            },
        ),
    ],
)

EXERCISES = [COSINES, PYTHAGORAS, RECIPE, FEWER_TERMS, READ_BACK]
