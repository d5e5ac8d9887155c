"""The EMA and its inverse, after lessons 04 and 05."""
# ruff: noqa: E501

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from ...arrays import Floats
from ...exercises import misconceptions as usual
from ...exercises.model import Arguments, Mistake
from ...maths import ema, inverse_ema
from ..model import Assignment, Task

_HELPERS = ["ema", "inverse_ema", "ema_matrix"]


def _hidden_alpha(rng: np.random.Generator) -> Task:
    hundredths, bath = int(rng.integers(55, 86)), int(rng.integers(10, 20))
    bucket = bath + int(rng.integers(20, 41))
    after = (hundredths * bath + (100 - hundredths) * bucket) / 100
    return Task(
        title={"en": "Which α was it?", "ja": "α はいくつだったか"},
        points=2,
        prompt={
            "en": r"A bath was at `bath_before` degrees. One step of the EMA, with a bucket at `bucket` degrees, brought it to `bath_after`. Find $\alpha$, to three decimals.",
            "ja": r"お風呂の水温は `bath_before` 度でした。`bucket` 度のバケツで EMA の計算を1歩進めると、水温は `bath_after` 度になりました。$\alpha$ を小数第3位まで求めてください。",
        },
        given=f"bath_before = {bath}\nbucket = {bucket}\nbath_after = {after}",
        starter="found_alpha = ...",
        solution=f"found_alpha = {hundredths / 100}",
        also_right="found_alpha = (bucket - bath_after) / (bucket - bath_before)",
        decimals=3,
        mistakes=[
            Mistake("alpha_swapped", 1 - hundredths / 100, usual.ALPHA_SWAPPED.says),
            Mistake(
                "sign_lost",
                -hundredths / 100,
                {
                    "en": "A sign went astray as you solved the equation. α is the share of the old water that stays, so it lies between 0 and 1.",
                    "ja": "方程式を解く途中で、符号を間違えています。α は元の水が残る割合なので、0 と 1 の間の数です。",
                },
            ),
        ],
    )


def _smudge(rng: np.random.Generator) -> Task:
    alpha, error = rng.integers(60, 96) / 100, rng.integers(2, 10) / 10
    first, second = error / (1 - alpha), -alpha * error / (1 - alpha)
    return Task(
        title={"en": "One smudged number", "ja": "1か所だけ読み間違えると"},
        points=3,
        prompt={
            "en": r"A long vector $\boldsymbol{v}$ was smoothed once, with the `alpha` below. You recover it from $\boldsymbol{w}$, but you misread $w_5$: your value is too large by `misread_by`. You read every other number correctly."
            "\n\nBy how much are your $v_5$, $v_6$ and $v_7$ too large? Give three numbers to three decimals, with a minus sign for a value that comes out too small.",
            "ja": r"長いベクトル $\boldsymbol{v}$ に、下の `alpha` で EMA を1回かけました。その結果の $\boldsymbol{w}$ から元に戻そうとしましたが、$w_5$ だけを、本当の値より `misread_by` 大きく読み間違えました。ほかの数は正しく読めています。"
            "\n\n求めた $v_5$、$v_6$、$v_7$ は、本当の値よりそれぞれどれだけ大きくなるでしょうか。小数第3位まで求めてください。小さくなる場合は、負の数で答えます。",
        },
        given=f"alpha = {alpha}\nmisread_by = {error}",
        starter="too_large_by = [..., ..., ...]",
        solution=f"too_large_by = [{first}, {second}, 0]",
        also_right="w = np.arange(9.0) ** 2\nmisread = w + misread_by * (np.arange(9) == 5)\n"
        "too_large_by = (vv.inverse_ema(misread, alpha) - vv.inverse_ema(w, alpha))[5:8].round(3)",
        decimals=3,
        mistakes=[
            Mistake(
                "used_once",
                [first, 0, 0],
                {
                    "en": "`w[5]` is used twice. It is the current value when you recover `v[5]`, and the previous value when you recover `v[6]`.",
                    "ja": "`w[5]` は2回使われます。`v[5]` を求めるときは現在の値として、`v[6]` を求めるときは1つ前の値としてです。",
                },
            ),
            Mistake(
                "sign_lost",
                [first, -second, 0],
                {
                    "en": "The inverse subtracts α times the previous value. If that value is too large, the result is too small.",
                    "ja": "逆変換では、1つ前の値の α 倍を引きます。その値が大きすぎると、結果は小さくなります。",
                },
            ),
            Mistake(
                "not_divided",
                [error, -alpha * error, 0],
                {
                    "en": "The inverse ends by dividing by 1 − α. That division enlarges the errors too.",
                    "ja": "逆変換では、最後に 1 − α で割ります。この割り算で、誤差も一緒に拡大されます。",
                },
            ),
            Mistake(
                "error_lingers",
                [first, second, -alpha * second / (1 - alpha)],
                {
                    "en": "You carried the error on to `v[7]`. Look at what the inverse reads to find it: only `w[7]` and `w[6]`, and no recovered value.",
                    "ja": "誤差を `v[7]` まで引き継いでいます。逆変換で `v[7]` を求めるときに使うのは `w[7]` と `w[6]` だけで、復元した値は使いません。",
                },
            ),
        ],
    )


def _alpha(rng: np.random.Generator) -> float:
    return round(rng.uniform(0.6, 0.85), 2)


def _vectors(rng: np.random.Generator) -> list[Floats]:
    return [rng.uniform(1, 9, size) for size in (3, 4, 7, 20)]


def _vectors_and_alpha(rng: np.random.Generator) -> list[Arguments]:
    whole = rng.permutation(np.arange(11, 90, 7))
    return [(v, _alpha(rng)) for v in [*_vectors(rng), whole]]


def _mirrored(mistake: Mistake, **changes: object) -> Mistake:
    def answer(v: Floats, alpha: float) -> Floats:
        return mistake.answer(v[::-1], alpha)[::-1]

    return replace(mistake, answer=answer, **changes)  # type: ignore[arg-type]


_FROM_THE_RIGHT = Task(
    title={"en": "Smoothing from the right", "ja": "右から平滑化する"},
    points=3,
    prompt={
        "en": r"""
The EMA runs from left to right, so the first component gets extra weight. Nothing forces that direction on us. Write `ema_from_right(v, alpha)`, which starts at the last component and works towards the first:

$$w_{n-1} = v_{n-1} \qquad w_i = \alpha \, w_{i+1} + (1 - \alpha) \, v_i$$

Here $n$ is the number of components. Return $w_0, w_1, \dots$ in the usual order. The NumPy array `v` may hold whole numbers. Do not call the helper, `vv`.
""",
        "ja": r"""
EMA は左から右へ進むので、最初の成分に特別に大きな重みが付きます。しかし、この向きでなければならない理由はありません。最後の成分から始めて、先頭に向かって進む関数 `ema_from_right(v, alpha)` を書いてください。

$$w_{n-1} = v_{n-1} \qquad w_i = \alpha \, w_{i+1} + (1 - \alpha) \, v_i$$

$n$ は成分の個数です。結果は、いつもどおり $w_0, w_1, \dots$ の順で返します。NumPy の配列 `v` には、整数が入っていることもあります。ヘルパーの `vv` は使わないでください。
""",
    },
    starter="def ema_from_right(v, alpha):\n    return ...",
    example="# «This should give|正しく書けていれば、結果は» [8.1, 9, 10]\nema_from_right(np.array([0, 0, 10]), 0.9)",
    solution="def ema_from_right(v, alpha):\n    w = np.array(v, dtype=float)\n    for i in reversed(range(len(v) - 1)):\n        w[i] = alpha * w[i + 1] + (1 - alpha) * v[i]\n    return w",
    also_right="def ema_from_right(v, alpha):\n    w = [v[-1]]\n    for x in v[-2::-1]:\n        w.insert(0, w[0] + (1 - alpha) * (x - w[0]))\n    return w",
    cases=_vectors_and_alpha,
    without=_HELPERS,
    mistakes=[
        Mistake(
            "from_the_left",
            ema,
            {
                "en": "This is the usual EMA, from the left. Start with the last component, and let the index count down.",
                "ja": "これは、左から進むいつもの EMA です。最後の成分から始めて、番号を1つずつ減らしていきましょう。",
            },
        ),
        Mistake(
            "left_reversed",
            lambda v, alpha: ema(v[::-1], alpha),
            {
                "en": "The values are right, but they stand in the order in which you found them. Turn the result round again.",
                "ja": "値は合っていますが、計算した順に並んでいます。最後にもう一度、逆順に並べ直しましょう。",
            },
        ),
        _mirrored(
            usual.ALPHA_SWAPPED,
            says={
                "en": "α and 1 − α have changed places. α weighs the result so far, `w[i+1]`, and 1 − α weighs the new value, `v[i]`.",
                "ja": "α と 1 − α が逆になっています。α はそこまでの結果 `w[i+1]` に、1 − α は新しい値 `v[i]` に掛けます。",
            },
        ),
        _mirrored(usual.INTEGER_TRUNCATION),
    ],
)

_CHANGE_OF_MIND = Task(
    title={"en": "A change of mind", "ja": "あとから α を変える"},
    points=3,
    prompt={
        "en": r"A vector was smoothed once with $\alpha$ = `old`, and only the result `w` was saved. Now you wish that you had used $\alpha$ = `new`. Since the EMA loses nothing, it is not too late."
        "\n\nWrite `change_alpha(w, old, new)`, which returns what one pass with `new` would have made of the original vector. Both values lie between 0 and 1, and `old` is not 1. Do not call the helper, `vv`.",
        "ja": r"あるベクトルに $\alpha$ = `old` で EMA を1回かけ、結果の `w` だけを保存しました。あとになって、$\alpha$ = `new` にしておけばよかったと気づきました。EMA は何も失わないので、まだ間に合います。"
        "\n\n元のベクトルに `new` で EMA を1回かけた結果を返す関数 `change_alpha(w, old, new)` を書いてください。どちらの値も 0 と 1 の間にあり、`old` は 1 ではありません。ヘルパーの `vv` は使わないでください。",
    },
    starter="def change_alpha(w, old, new):\n    return ...",
    example="# «This should give|正しく書けていれば、結果は» [10, 5, 2.5]\nchange_alpha(np.array([10.0, 9.0, 8.1]), 0.9, 0.5)",
    solution="def change_alpha(w, old, new):\n    result = np.array(w, dtype=float)\n    for i in range(1, len(w)):\n        original = (w[i] - old * w[i - 1]) / (1 - old)\n        result[i] = new * result[i - 1] + (1 - new) * original\n    return result",
    also_right="def change_alpha(w, old, new):\n    result = [w[0]]\n    for x in w[:-1] + np.diff(w) / (1 - old):\n        result.append(new * result[-1] + (1 - new) * x)\n    return np.array(result)",
    cases=lambda rng: [(w, _alpha(rng), _alpha(rng) - 0.5) for w in _vectors(rng)],
    without=_HELPERS,
    mistakes=[
        Mistake(
            "not_undone",
            lambda w, old, new: ema(w, new),
            {
                "en": "You smoothed `w` again, so it has now had two passes. Undo the old pass first.",
                "ja": "`w` をそのまま平滑化しているため、EMA を2回かけたことになっています。先に、古い α での1回を元に戻しましょう。",
            },
        ),
        Mistake(
            "only_undone",
            lambda w, old, new: inverse_ema(w, old),
            {
                "en": "You have recovered the original vector. One step is left: smooth it with the new α.",
                "ja": "元のベクトルは復元できています。あとは、新しい α で平滑化するだけです。",
            },
        ),
        Mistake(
            "old_and_new_swapped",
            lambda w, old, new: ema(inverse_ema(w, new), old),
            {
                "en": "`old` and `new` have changed places. A pass can be undone only with the α that made it.",
                "ja": "`old` と `new` が逆になっています。元に戻すときは、平滑化したときと同じ α を使います。",
            },
        ),
    ],
)


def _undoing(step: Callable[[Floats, Floats, int, float], float]) -> Callable[..., Floats]:
    """An inverse whose step may read the pass's input, or the values that it has recovered."""

    def undo(w: Floats, alpha: float, times: int) -> Floats:
        v = np.array(w, dtype=float)
        for _ in range(times):
            before = v.copy()
            for i in range(1, len(v)):
                v[i] = step(before, v, i, alpha)
        return v

    return undo


_TRAMPLED = Task(
    title={"en": "An inverse that trips over itself", "ja": "途中から狂う逆変換"},
    points=3,
    prompt={
        "en": "This function should undo `times` passes of the EMA. With one pass, it gets components 0 and 1 right and then goes astray. Find out why, and mend it for any number of passes, 0 included. Do not call the helper, `vv`.",
        "ja": "この関数は、`times` 回かけた EMA を元に戻すはずでした。ところが1回分を戻してみると、0 番と 1 番の成分は合っているのに、その先が狂います。原因を見つけて、0 回を含むどんな回数でも正しく動くように直してください。ヘルパーの `vv` は使わないでください。",
    },
    starter="""
def undo_passes(w, alpha, times):
    v = np.array(w, dtype=float)
    for _ in range(times):
        for i in range(1, len(v)):
            v[i] = (v[i] - alpha * v[i - 1]) / (1 - alpha)
    return v
""",
    example="# «This should give|正しく書けていれば、結果は» [8, 0, 0, 0]\nundo_passes(np.array([8.0, 6.0, 4.0, 2.5]), 0.5, 2)",
    solution="def undo_passes(w, alpha, times):\n    v = np.array(w, dtype=float)\n    for _ in range(times):\n        v[1:] = (v[1:] - alpha * v[:-1]) / (1 - alpha)\n    return v",
    also_right="def undo_passes(w, alpha, times):\n    v = list(w)\n    for _ in range(times):\n        for i in range(len(v) - 1, 0, -1):\n            v[i] = (v[i] - alpha * v[i - 1]) / (1 - alpha)\n    return v",
    cases=lambda rng: [
        (w, _alpha(rng), times) for w, times in zip(_vectors(rng), (1, 2, 3, 0), strict=True)
    ],
    without=_HELPERS,
    mistakes=[
        Mistake(
            "overwritten",
            _undoing(lambda w, v, i, alpha: (w[i] - alpha * v[i - 1]) / (1 - alpha)),
            {
                "en": "The inverse needs the smoothed value before this one, but the loop has just overwritten it with a recovered value. Keep a copy in each pass, or work from the right.",
                "ja": "逆変換に必要なのは、1つ前の「平滑化された値」です。ところがループは、それを復元した値で上書きしたばかりです。回ごとにコピーを取っておくか、右から計算しましょう。",
            },
        ),
        Mistake(
            "one_pass_only",
            lambda w, alpha, times: inverse_ema(w, alpha, min(times, 1)),
            {
                "en": "One pass is now right, but every turn of your loop starts again from `w`. Each must start from the result of the turn before.",
                "ja": "1回分は正しく戻せていますが、ループのたびに `w` からやり直しています。前の回の結果から続けましょう。",
            },
        ),
    ],
)


def _tasks(rng: np.random.Generator) -> list[Task]:
    return [_hidden_alpha(rng), _smudge(rng), _FROM_THE_RIGHT, _CHANGE_OF_MIND, _TRAMPLED]


ASSIGNMENT = Assignment(
    title={"en": "The EMA and its inverse", "ja": "EMA とその逆変換"},
    introduction={
        "en": r"One pass of the EMA starts at $w_0 = v_0$ and goes on with $w_i = \alpha \, w_{i-1} + (1 - \alpha) \, v_i$. Here you solve this one rule for each of its parts in turn. You need lessons 04 and 05. Allow about 45 minutes.",
        "ja": r"EMA を1回かけるときは、$w_0 = v_0$ から始めて、$w_i = \alpha \, w_{i-1} + (1 - \alpha) \, v_i$ を順に計算します。この課題では、この1つの式をいろいろな向きに使います。レッスン 04 と 05 の内容を使います。目安は約 45 分です。",
    },
    tasks=_tasks,
    question={
        "en": "Someone says:\n\n> The mean of $(2, 8)$ is 5, and so is the mean of $(4, 6)$. Averaging loses information. The EMA is an average, so it must lose information too.\n\n"
        "Reply in four to eight sentences, for a reader who has not taken this course.",
        "ja": "ある人が、こう言っています。\n\n> $(2, 8)$ の平均は 5 で、$(4, 6)$ の平均も 5 だ。平均を取れば情報は失われる。EMA も平均なのだから、情報を失うはずだ。\n\n"
        "このコースを受けていない人にも分かるように、4〜8文で答えてください。",
    },
    rubric=[
        (2, {"en": "You say what it means for a rule to lose nothing, and apply that to the mean.", "ja": "「何も失わない」の意味を述べ、それをふつうの平均に当てはめている。"}),
        (2, {"en": "You settle the question for the EMA, with an argument that covers every component.", "ja": "EMA についての結論を、すべての成分に通用する理由とともに述べている。"}),
        (2, {"en": "You name a case in which the speaker is right, and say why.", "ja": "この人の言うとおりになる場合を挙げ、その理由を述べている。"}),
    ],
    good_answer={
        "en": "A rule loses nothing if it is injective: equal outputs come only from equal inputs. The example shows that the mean is not. But the EMA keeps every average along the way, one for each component. Its first result is `v[0]` itself, and each later `v[i]` is the only unknown in its equation, so it equals `(w[i] - α * w[i-1]) / (1 - α)`. The speaker is right at α = 1, where this divides by 0 and only `v[0]` survives. (Rounding the results, or keeping only the last one, also earns these points.)",
        "ja": "「何も失わない」とは単射であること、つまり出力が同じならば入力も同じであることです。例のとおり、ふつうの平均は単射ではありません。一方、EMA は途中の平均を成分ごとにすべて残します。最初の結果は `v[0]` そのもので、その先の `v[i]` も式の中のただ1つの未知数なので、`(w[i] - α * w[i-1]) / (1 - α)` と求まります。ただし α = 1 では 0 で割ることになり、`v[0]` しか残らないので、この人の言うとおりです。（結果を丸める場合や、最後の値だけを残す場合を挙げても得点とします。）",
    },
)  # fmt: skip
