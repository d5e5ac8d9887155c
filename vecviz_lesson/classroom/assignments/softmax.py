"""Softmax, after lessons 01 and 02."""
# ruff: noqa: E501

import numpy as np

from ...arrays import Floats
from ...exercises.misconceptions import NOT_NORMALISED, OVERFLOW
from ...exercises.model import Arguments, Mistake
from ...maths import log_softmax, softmax
from ..model import Assignment, Task


def _missing_logit(rng: np.random.Generator) -> Task:
    dog, times = rng.integers(45, 90) / 10, int(rng.integers(4, 31))
    return Task(
        title={"en": "A missing logit", "ja": "消えたロジット"},
        points=2,
        prompt={
            "en": "A classifier gives the dog the logit `dog_logit`. After softmax, the dog is `times_as_likely` times as likely as the bird. "
            "Find the bird's logit, to three decimals. You do not need the logits of the other animals.",
            "ja": "ある分類器が、犬に `dog_logit` というロジットを付けました。ソフトマックスで確率に直すと、犬の確率は鳥の確率の `times_as_likely` 倍です。"
            "鳥のロジットを、小数第3位まで求めてください。ほかの動物のロジットは必要ありません。",
        },
        given=f"dog_logit = {dog}\ntimes_as_likely = {times}",
        starter="bird_logit = ...",
        solution=f"bird_logit = {dog} - np.log({times})",
        also_right="bird_logit = round(np.log(np.exp(dog_logit) / times_as_likely), 3)",
        decimals=3,
        mistakes=[
            Mistake(
                "divided_logit",
                dog / times,
                {
                    "en": "You divided the logit. It is the exponentials that stand in this ratio, and by the quotient law a ratio of exponentials is a gap between logits.",
                    "ja": "ロジットそのものを割っています。この比になるのは、指数関数の値のほうです。商の法則により、指数関数の値の比は、ロジットの差に対応します。",
                },
            ),
            Mistake(
                "gap_added",
                dog + np.log(times),
                {
                    "en": "Your gap has the right size, but goes the wrong way. The bird is less likely than the dog, so its logit is lower.",
                    "ja": "差の大きさは合っていますが、向きが逆です。鳥の確率は犬より低いので、ロジットも犬より小さくなります。",
                },
            ),
            Mistake(
                "no_logarithm",
                dog - times,
                {
                    "en": "You took the ratio itself as the gap. The ratio is the exponential of the gap, so undo the exponential with `np.log`.",
                    "ja": "確率の比を、そのままロジットの差にしています。比は「差を指数関数に入れた値」なので、`np.log` で元に戻しましょう。",
                },
            ),
            Mistake(
                "base_ten",
                dog - np.log10(times),
                {
                    "en": "You used the logarithm with base 10. Softmax has base e, so use `np.log`, or the “ln” key of a calculator.",
                    "ja": "底が 10 の対数を使っています。ソフトマックスの底は e なので、`np.log` か、電卓の「ln」キーを使いましょう。",
                },
            ),
        ],
    )


def _lost_logits(rng: np.random.Generator) -> Task:
    dog, bird = rng.integers(66, 81), rng.integers(2, 9)
    p, temperature = np.array([dog, 100 - dog - bird, bird]) / 100, int(rng.integers(2, 5))
    return Task(
        title={"en": "Warm it up, without the logits", "ja": "ロジットなしで温度を上げる"},
        points=3,
        prompt={
            "en": "At temperature 1, a classifier gave the probabilities `p` to the dog, the cat and the bird. Its logits were thrown away. "
            "Which three probabilities would it have given at the temperature `T`? Give them to three decimals.\n\n"
            "Only the gaps between logits matter, so any logits whose softmax is `p` will serve.",
            "ja": "ある分類器が、温度 1 で犬、猫、鳥に確率 `p` を付けました。ロジットはもう残っていません。"
            "温度が `T` だったら、3つの確率はいくつになっていたでしょうか。小数第3位まで求めてください。\n\n"
            "意味を持つのはロジットどうしの差だけなので、ソフトマックスが `p` になるロジットなら、どれを使ってもかまいません。",
        },
        given=f"p = np.array({p.tolist()})\nT = {temperature}",
        starter="warmer = [..., ..., ...]",
        solution=f"warmer = vv.softmax(np.log({p.tolist()}) / {temperature})",
        also_right="roots = p ** (1 / T)\nwarmer = (roots / roots.sum()).round(3)",
        decimals=3,
        mistakes=[
            Mistake(
                "probabilities_as_logits",
                softmax(p / temperature),
                {
                    "en": "You used the probabilities as if they were logits. Go back to logits first: `np.log` undoes the exponential.",
                    "ja": "確率を、そのままロジットとして使っています。まず `np.log` で指数関数を元に戻し、ロジットを求めましょう。",
                },
            ),
            Mistake(
                "multiplied_by_temperature",
                softmax(np.log(p) * temperature),
                {
                    "en": "You multiplied the logits by the temperature, which makes the favourite stronger. The temperature divides them, so a higher one evens the probabilities out.",
                    "ja": "ロジットに温度を掛けたため、1位への集中が強まっています。温度はロジットを割る数で、高いほど確率は均等に近づきます。",
                },
            ),
            Mistake("not_normalised", p ** (1 / temperature), NOT_NORMALISED.says),
            Mistake(
                "unchanged",
                p,
                {
                    "en": "These are the old probabilities. Dividing the probabilities or the exponentials by the temperature cancels out. Divide the logits.",
                    "ja": "元の確率のままです。確率や指数関数の値を温度で割っても、約分されて元に戻ります。割るのはロジットです。",
                },
            ),
        ],
    )


def _logit_tables(rng: np.random.Generator) -> list[Arguments]:
    ordinary = [rng.uniform(-4, 4, shape) for shape in [(2, 3), (4, 4), (5, 3), (1, 30)]]
    high = rng.uniform(-4, 4, (4, 8)) + 1000
    far_apart = rng.uniform(-4, 4, (3, 12)) + [[2000], [0], [-2000]]
    return [(table,) for table in [*ordinary, high, far_apart]]


def _top_shares(weights: Floats, axis: int | None = 1) -> Floats:
    return (weights / weights.sum(axis=axis, keepdims=True)).max(axis=1)


_WINNERS = Task(
    title={"en": "How sure is each winner?", "ja": "1位の確率"},
    points=3,
    prompt={
        "en": "The matrix `U` holds the logits of one photo in each row. Write `winning_probabilities(U)`, which returns one number for each photo: the probability of its most likely animal. "
        "It must work even if one row is near 2000 and another is near −2000. Do not call the helper, `vv`.",
        "ja": "行列 `U` には、1行に写真1枚分のロジットが入っています。写真ごとに、1位の動物の確率を1つずつ返す関数 `winning_probabilities(U)` を書いてください。"
        "ある行が 2000 前後、別の行が −2000 前後でも、正しく動くようにします。ヘルパーの `vv` は使わないでください。",
    },
    starter="def winning_probabilities(U):\n    return ...",
    example="# «This should give about|正しく書けていれば、結果はおよそ» [0.659, 0.607]\nwinning_probabilities(np.array([[2.0, 1.0, 0.1], [1.5, 2.2, 0.3]]))",
    solution="def winning_probabilities(U):\n    return 1 / np.exp(U - U.max(axis=1, keepdims=True)).sum(axis=1)",
    also_right="def winning_probabilities(U):\n    rows = [np.exp(u - max(u)) for u in U]\n    return [max(row / sum(row)) for row in rows]",
    cases=_logit_tables,
    without=["softmax", "log_softmax"],
    mistakes=[
        Mistake("overflow", lambda U: _top_shares(np.exp(U)), OVERFLOW.says),
        Mistake(
            "one_maximum",
            lambda U: _top_shares(np.exp(U - U.max())),
            {
                "en": "You subtracted one maximum from all the rows. A row far below it underflows to zeros, and 0 / 0 is NaN. Subtract each row's own maximum.",
                "ja": "すべての行から同じ最大値を引いています。それよりずっと小さい行はアンダーフローで 0 になり、0 / 0 が NaN になります。行ごとの最大値を引きましょう。",
            },
        ),
        Mistake(
            "whole_matrix",
            lambda U: _top_shares(np.exp(U - U.max()), None),
            {
                "en": "You divided by the sum over the whole matrix, so the photos share one total. Each row needs its own sum: use `axis=1`.",
                "ja": "行列全体の合計で割っているため、すべての写真で確率を分け合っています。`axis=1` を指定して、行ごとの合計で割りましょう。",
            },
        ),
        Mistake(
            "which_animal",
            lambda U: U.argmax(axis=1),
            {
                "en": "You returned which animal wins. The task asks for its probability: `max` gives the value, and `argmax` gives its place.",
                "ja": "1位の動物の番号を返しています。求めるのはその確率です。`argmax` は位置を、`max` は値を返します。",
            },
        ),
    ],
)


def _logits_and_truth(rng: np.random.Generator) -> list[Arguments]:
    cases = [(rng.uniform(-4, 4, size), int(rng.integers(size))) for size in (2, 3, 5)]
    hopeless = rng.uniform(-4, 4, 9) - 900 * np.eye(9)[4]
    return [*cases, (rng.uniform(-4, 4, 7) + 1000, 2), (hopeless, 4)]


_SURPRISE = Task(
    title={"en": "Measuring surprise", "ja": "驚きの大きさ"},
    points=3,
    prompt={
        "en": r"""
A classifier is trained by making it less and less *surprised* at the right answer. If the right animal has the index $k$ and gets the probability $p_k$, the surprise is

$$-\log p_k$$

It is 0 when $p_k = 1$, and grows as $p_k$ shrinks. Write `surprise(u, k)` for a vector of logits `u`. It must give the right, finite number even if the logits are near 1000, and even if `u[k]` lies 900 below the others. Do not call the helper, `vv`.
""",
        "ja": r"""
分類器の学習では、正解を知らされたときの「驚き」を少しずつ小さくしていきます。正解の動物の番号を $k$、その確率を $p_k$ とすると、驚きは次の式で表されます。

$$-\log p_k$$

$p_k = 1$ なら 0 で、$p_k$ が小さいほど大きくなります。ロジットのベクトル `u` から驚きを求める関数 `surprise(u, k)` を書いてください。ロジットが 1000 前後でも、`u[k]` がほかより 900 小さくても、正しい有限の値を返すようにします。ヘルパーの `vv` は使わないでください。
""",
    },
    starter="def surprise(u, k):\n    return ...",
    example="# «This should give about|正しく書けていれば、結果はおよそ» 0.417\nsurprise(np.array([2.0, 1.0, 0.1]), 0)",
    solution="def surprise(u, k):\n    shifted = u - u.max()\n    return np.log(np.exp(shifted).sum()) - shifted[k]",
    also_right="def surprise(u, k):\n    return np.logaddexp.reduce(u) - u[k]",
    cases=_logits_and_truth,
    without=["softmax", "log_softmax"],
    mistakes=[
        Mistake(
            "no_minus",
            lambda u, k: log_softmax(u)[k],
            {
                "en": "The minus sign is missing. The logarithm of a probability is never positive, and a surprise is never negative.",
                "ja": "マイナスの符号が抜けています。確率の対数は 0 以下なので、符号を変えて 0 以上の「驚き」にします。",
            },
        ),
        Mistake("overflow", lambda u, k: -np.log(np.exp(u[k]) / np.exp(u).sum()), OVERFLOW.says),
        Mistake(
            "log_of_zero",
            lambda u, k: -np.log(softmax(u)[k]),
            {
                "en": "You took the probability first and its logarithm afterwards. A tiny probability underflows to 0, whose logarithm is infinite. As in log-softmax, subtract logarithms instead of dividing.",
                "ja": "確率を求めてから対数を取っています。とても小さな確率はアンダーフローで 0 になり、その対数は有限になりません。対数ソフトマックスと同じように、割り算を対数の引き算に直しましょう。",
            },
        ),
        Mistake(
            "half_shifted",
            lambda u, k: np.log(np.exp(u - u.max()).sum()) - u[k],
            {
                "en": "You subtracted the maximum inside the sum, but not from `u[k]`. The shift is harmless only if every logit gets it.",
                "ja": "合計の中では最大値を引いていますが、`u[k]` からは引いていません。答えが変わらないのは、すべてのロジットから同じ数を引いたときだけです。",
            },
        ),
    ],
)


def _logits_and_permissions(rng: np.random.Generator) -> list[Arguments]:
    def case(size: int, ruled_out_bonus: float = 0, bonus: float = 0) -> Arguments:
        allowed = rng.permutation(np.arange(size) % 3 != 1)
        return rng.uniform(-3, 3, size) + ruled_out_bonus * ~allowed + bonus, allowed

    return [case(3), case(4), case(6), case(8, bonus=1000), case(9, ruled_out_bonus=1000)]


def _shares(weights: Floats) -> Floats:
    return weights / weights.sum()


_RULED_OUT = Task(
    title={"en": "The animal that will not go away", "ja": "候補から消えない動物"},
    points=3,
    prompt={
        "en": "We know that some animals cannot be in the photo. `allowed` holds `True` for each animal that can, and `False` for the rest. "
        "This function should give the rest a probability of exactly 0, and share the whole total among the allowed animals by softmax. But an animal that is ruled out still gets a share.\n\n"
        "Find out why, and mend it. It must work even if a logit that is ruled out lies 1000 above the others. At least one animal is always allowed. Do not call the helper, `vv`.",
        "ja": "写真に写っているはずのない動物が、前もって分かっているとします。`allowed` には、候補に残す動物なら `True`、外す動物なら `False` が入っています。"
        "この関数は、外した動物の確率をちょうど 0 にして、残った動物だけでソフトマックスを計算するはずでした。ところが、外した動物にも確率が付いてしまいます。\n\n"
        "原因を見つけて直してください。外した動物のロジットがほかより 1000 大きくても、正しく動くようにします。候補は必ず1つ以上残ります。ヘルパーの `vv` は使わないでください。",
    },
    starter="""
def softmax_among(u, allowed):
    kept = u * allowed  # «True counts as 1, and False as 0|True は 1、False は 0 として計算されます»
    exponentials = np.exp(kept - kept.max())
    return exponentials / exponentials.sum()
""",
    example="# «This should give about|正しく書けていれば、結果はおよそ» [0.870, 0, 0.130]\nsoftmax_among(np.array([2.0, 1.0, 0.1]), np.array([True, False, True]))",
    solution="def softmax_among(u, allowed):\n    kept = np.where(allowed, u, -np.inf)\n    exponentials = np.exp(kept - kept.max())\n    return exponentials / exponentials.sum()",
    also_right="def softmax_among(u, allowed):\n    result = np.zeros(len(u))\n    result[allowed] = np.exp(u[allowed] - u[allowed].max())\n    return result / result.sum()",
    cases=_logits_and_permissions,
    without=["softmax", "log_softmax"],
    mistakes=[
        Mistake(
            "zero_logit",
            lambda u, allowed: softmax(u * allowed),
            {
                "en": "A logit of 0 is not a probability of 0, because exp(0) is 1. It is the exponential that must become 0.",
                "ja": "ロジットを 0 にしても、exp(0) は 1 なので、確率は 0 になりません。0 にする必要があるのは、指数関数の値のほうです。",
            },
        ),
        Mistake(
            "zeroed_too_late",
            lambda u, allowed: softmax(u) * allowed,
            {
                "en": "You set probabilities to 0 after dividing, so the rest no longer add up to 1. Rule the animals out before you take the sum.",
                "ja": "割り算のあとで確率を 0 にしているため、残りの合計が 1 になりません。合計を求める前に、候補から外しましょう。",
            },
        ),
        Mistake(
            "maximum_ruled_out",
            lambda u, allowed: _shares(np.exp(u - u.max()) * allowed),
            {
                "en": "You subtracted the maximum of all the logits. If that animal is ruled out and far ahead, all the others underflow to 0. Take the maximum of the allowed logits.",
                "ja": "外した動物も含めた最大値を引いています。その動物が飛び抜けて大きいと、残りはすべてアンダーフローで 0 になります。候補に残した中での最大値を引きましょう。",
            },
        ),
        Mistake(
            "left_out",
            lambda u, allowed: softmax(u[allowed]),
            {
                "en": "The probabilities are right, but the animals that are ruled out have lost their places. Return one number for every animal, with 0 for those.",
                "ja": "確率は合っていますが、外した動物の場所がなくなっています。外した動物には 0 を入れて、すべての動物の分を返しましょう。",
            },
        ),
    ],
)


def _tasks(rng: np.random.Generator) -> list[Task]:
    return [_missing_logit(rng), _lost_logits(rng), _WINNERS, _SURPRISE, _RULED_OUT]


ASSIGNMENT = Assignment(
    title={"en": "Softmax, forwards and backwards", "ja": "ソフトマックスを使いこなす"},
    introduction={
        "en": "In the lessons you went from logits to probabilities. Here you also go back again, and meet three jobs that real classifiers give to softmax. You need lessons 01 and 02. Allow about 45 minutes.",
        "ja": "レッスンでは、ロジットから確率を求めました。この課題では逆向きにもたどり、実際の分類器でのソフトマックスの使い方を3つ体験します。レッスン 01 と 02 の内容を使います。目安は約 45 分です。",
    },
    tasks=_tasks,
    question={
        "en": "Someone says:\n\n> The logits $(1002, 1001, 1000)$ are far larger than $(2, 1, 0)$, so that classifier is far more sure. Subtracting the maximum hides this. It is only an approximation that we put up with.\n\n"
        "Reply in four to eight sentences, for a reader who has not taken this course.",
        "ja": "ある人が、こう言っています。\n\n> ロジット $(1002, 1001, 1000)$ は $(2, 1, 0)$ よりずっと大きいのだから、その分類器のほうがずっと自信があるはずだ。最大値を引くとその違いが消えてしまう。あれは、しかたなく使っている近似にすぎない。\n\n"
        "このコースを受けていない人にも分かるように、4〜8文で答えてください。",
    },
    rubric=[
        (2, {"en": "You compare the two classifiers' probabilities, and say what decides them.", "ja": "2つの分類器の確率を比べ、確率が何で決まるのかを述べている。"}),
        (2, {"en": "You use a law of exponents to decide whether subtracting the maximum is exact.", "ja": "最大値を引く計算が厳密かどうかを、指数法則を使って示している。"}),
        (2, {"en": "You explain why a computer subtracts the maximum at all.", "ja": "そもそもコンピューターが最大値を引く理由を説明している。"}),
    ],
    good_answer={
        "en": "Both give (0.665, 0.245, 0.090), because softmax sees only the gaps between logits. Subtracting the maximum divides every exponential by the same number (the quotient law), and that number cancels between the top and the bottom of the fraction, so nothing is approximated. A computer needs the step because exp(1000) overflows, and inf / inf is NaN. After the shift the largest exponential is 1.",
        "ja": "ソフトマックスはロジットどうしの差だけで決まるので、どちらの確率も (0.665, 0.245, 0.090) です。最大値を引くことは、すべての指数関数の値を同じ数で割ることにあたり（商の法則）、その数は分子と分母で約分されます。したがって近似ではありません。コンピューターでこの手順が必要なのは、exp(1000) がオーバーフローして、inf / inf が NaN になるからです。最大値を引けば、指数関数の値は最大でも 1 です。",
    },
)  # fmt: skip
