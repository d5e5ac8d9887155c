"""A small investigation: which picture keeps the topics? After lessons 08 and 09."""
# ruff: noqa: E501

import textwrap
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ...arrays import Floats
from ...exercises.model import Arguments, Mistake
from ...maths import ema
from ...waves import WaveBasis
from ..model import Assignment, Task
from .corpus import LOADING, corpus, corpus_vectors, gaps_to_others

# Uneven, so that the chance level is clearly above one in seven.
_TOPIC_SIZES = (12, 12, 12, 9, 6, 4, 4)


@dataclass
class _Sample:
    rows: list[int]
    vectors: Floats
    topics: NDArray[np.str_]

    def agreement(self, curves: Floats) -> float:
        return float(np.mean(self.topics[gaps_to_others(curves).argmin(axis=1)] == self.topics))


def _draw_sample(rng: np.random.Generator) -> _Sample:
    topics, held_out = np.array(corpus().topics), np.array(corpus().held_out)
    rows = []
    for topic, most in zip(rng.permutation(np.unique(topics)), _TOPIC_SIZES, strict=False):
        theirs = held_out[topics[held_out] == topic]
        rows += rng.permutation(theirs)[: most - rng.integers(3)].tolist()
    rows.sort()
    return _Sample(rows, corpus_vectors()[rows], topics[rows])


@cache
def _basis() -> WaveBasis:
    return WaveBasis.fit(corpus_vectors()[corpus().reference])


def _curve_tables(rng: np.random.Generator) -> list[Arguments]:
    return [(rng.normal(1, 1, shape),) for shape in [(8, 2), (9, 3), (12, 12), (20, 8)]]


_NEAREST = Task(
    title={"en": "Every curve's nearest curve", "ja": "いちばん近い曲線を探す"},
    points=3,
    prompt={
        "en": "First build the tools. Write `nearest_rows(curves)`. It receives a table with one curve in each row, and returns, for each curve, the row number of the **other** curve with the smallest gap from it. You may assume that there are no ties.",
        "ja": "まず、道具を作ります。関数 `nearest_rows(curves)` を書いてください。1行に曲線を1本ずつ並べた表を受け取り、それぞれの曲線について、**自分以外**で隔たりがいちばん小さい曲線の行番号を返します。同点はないものとします。",
    },
    starter="def nearest_rows(curves):\n    return ...",
    example="# «This should give|正しく書けていれば、結果は» [2, 2, 0]\nnearest_rows(np.array([[0.0, 0.0], [5.0, 5.0], [0.0, 1.0]]))",
    solution="def nearest_rows(curves):\n    gaps = np.linalg.norm(curves[:, None] - curves, axis=2)\n    np.fill_diagonal(gaps, np.inf)\n    return gaps.argmin(axis=1)",
    also_right="def nearest_rows(curves):\n    return [np.argsort(((curves - curve) ** 2).sum(axis=1))[1] for curve in curves]",
    cases=_curve_tables,
    mistakes=[
        Mistake(
            "itself",
            lambda curves: np.arange(len(curves)),
            {
                "en": "Every curve finds itself, at a gap of 0. Rule that one out, for instance by setting its gap to `np.inf`.",
                "ja": "どの曲線も、隔たりが 0 の自分自身を選んでいます。自分との隔たりを `np.inf` にするなどして、候補から外しましょう。",
            },
        ),
        Mistake(
            "farthest",
            lambda curves: np.linalg.norm(curves[:, None] - curves, axis=2).argmax(axis=1),
            {
                "en": "You found the farthest curve. A large cosine means near, but a large gap means far.",
                "ja": "いちばん遠い曲線を選んでいます。コサイン類似度は大きいほど近いのですが、隔たりは小さいほど近くなります。",
            },
        ),
        Mistake(
            "gap_not_row",
            lambda curves: gaps_to_others(curves).min(axis=1),
            {
                "en": "You returned the smallest gaps. The task asks where they are: use `argmin` instead of `min`.",
                "ja": "隔たりの最小値を返しています。求めるのは行番号なので、`min` ではなく `argmin` を使いましょう。",
            },
        ),
    ],
)


def _neighbours_and_topics(rng: np.random.Generator) -> list[Arguments]:
    def case(size: int) -> Arguments:
        topics = np.array(["food", "sport", "music"])[np.arange(size) % 3]
        # A jump of 3 stays in the topic, so there are always some hits and some misses.
        jumps = np.r_[3, 3, 1, rng.integers(1, 6, size - 3)]
        return (np.arange(size) + jumps) % size, topics

    return [case(size) for size in (6, 9, 15, 30)]


_AGREEMENT = Task(
    title={"en": "A mark for a picture", "ja": "図に点数を付ける"},
    points=2,
    prompt={
        "en": "Call the share of the sentences whose nearest curve has the same topic the **agreement**. Write `agreement(nearest, topics)`. Both are NumPy arrays: `nearest[i]` is the row of the curve nearest to curve `i`, and `topics[i]` is the topic of sentence `i`.",
        "ja": "「いちばん近い曲線が同じ話題だった文」の割合を、**一致率**と呼ぶことにします。関数 `agreement(nearest, topics)` を書いてください。引数はどちらも NumPy の配列で、`nearest[i]` は曲線 `i` にいちばん近い曲線の行番号、`topics[i]` は文 `i` の話題です。",
    },
    starter="def agreement(nearest, topics):\n    return ...",
    example='# «This should give|正しく書けていれば、結果は» 0.75\nagreement(np.array([1, 0, 0, 0]), np.array(["food", "food", "sport", "food"]))',
    solution="def agreement(nearest, topics):\n    return np.mean(topics[nearest] == topics)",
    also_right="def agreement(nearest, topics):\n    return sum(topics[i] == topics[j] for i, j in enumerate(nearest)) / len(topics)",
    cases=_neighbours_and_topics,
    mistakes=[
        Mistake(
            "count",
            lambda nearest, topics: np.sum(topics[nearest] == topics),
            {
                "en": "This is the number of sentences that agree. Divide it by the number of all the sentences.",
                "ja": "話題が一致した文の個数になっています。文全体の個数で割って、割合にしましょう。",
            },
        ),
        Mistake(
            "row_against_topic",
            lambda nearest, topics: 0.0,
            {
                "en": "Nothing ever agrees in your function. `nearest[i]` is a row number, so look its topic up, with `topics[nearest[i]]`, before you compare.",
                "ja": "一致する文が、いつも 0 個になっています。`nearest[i]` は行番号なので、`topics[nearest[i]]` で話題に直してから比べましょう。",
            },
        ),
    ],
)


def _chance(sample: _Sample) -> Task:
    counts, size = np.unique(sample.topics, return_counts=True)[1], len(sample.rows)
    rows = textwrap.fill(", ".join(map(str, sample.rows)), 84).replace("\n", "\n    ")
    return Task(
        title={"en": "The chance level", "ja": "偶然の水準"},
        points=3,
        prompt={
            "en": "The next cell loads your own sample of held-out sentences. Some topics have more sentences in it than others. Suppose that each sentence picked one of the **other** sentences of the sample blindly. What agreement would you expect on average? Work it out from the counts, to three decimals.",
            "ja": "次のセルで、評価用データから選んだあなた用の標本を読み込みます。文の個数は話題によって違います。どの文も、標本の中の**自分以外**の文を当てずっぽうで1つ選ぶとすると、一致率は平均していくつになるでしょうか。話題ごとの個数から計算して、小数第3位まで求めてください。",
        },
        given=f"{LOADING}\nreference = corpus_vectors[corpus.reference]\n\nmy_rows = [\n    {rows},\n]\n"
        "sample = corpus_vectors[my_rows]\nsample_topics = np.array(corpus.topic_names)[my_rows]",
        figure='# «The topics, and their counts|話題と、その文の個数»\nprint(*np.unique(sample_topics, return_counts=True), sep="\\n")',
        starter="chance_level = ...",
        solution=f"chance_level = {(counts * (counts - 1)).sum() / (size * (size - 1))}",
        also_right="same = sample_topics[:, None] == sample_topics\nchance_level = round(same[~np.eye(len(same), dtype=bool)].mean(), 3)",
        decimals=3,
        mistakes=[
            Mistake(
                "may_pick_itself",
                np.square(counts / size).sum(),
                {
                    "en": "You let a sentence pick itself. It has one fewer to choose from in its own topic, and one fewer in all.",
                    "ja": "自分自身も選べることになっています。選べる文は、同じ話題の中でも、標本全体でも、1つずつ少なくなります。",
                },
            ),
            Mistake(
                "mean_over_topics",
                np.mean((counts - 1) / (size - 1)),
                {
                    "en": "You treated the topics alike. The agreement is a mean over sentences, so a topic with more sentences counts for more.",
                    "ja": "どの話題も同じ重みで平均しています。一致率は文ごとの平均なので、文の多い話題ほど重みが大きくなります。",
                },
            ),
            Mistake(
                "one_over_topics",
                1 / len(counts),
                {
                    "en": "This would be right for picking a topic blindly. But a sentence is picked, and the topics differ in size. Find the chance for one sentence, and average over all the sentences.",
                    "ja": "話題を当てずっぽうで選ぶのなら、この値になります。しかし選ぶのは文で、その個数は話題によって違います。1つの文について確率を求め、すべての文で平均しましょう。",
                },
            ),
        ],
    )


def _smoothed(sample: _Sample) -> Task:
    def agreements(*passes: int, alpha: float = 0.9) -> list[float]:
        return [sample.agreement(ema(sample.vectors, alpha, times)) for times in passes]

    return Task(
        title={"en": "Measure the EMA", "ja": "EMA を測る"},
        points=3,
        prompt={
            "en": r"Before you compute anything, note down which picture you expect to do best. Then use your two functions to find the agreement of `sample` after 0, 1 and 5 passes of `vv.ema`, with $\alpha = 0.9$. Give three numbers, to three decimals.",
            "ja": r"計算する前に、どの図の成績がいちばんよさそうか、予想をメモしておきましょう。そのうえで、自作の2つの関数を使い、`sample` に `vv.ema`（$\alpha = 0.9$）を 0 回、1 回、5 回かけたときの一致率を求めてください。3つの数を、小数第3位まで答えます。",
        },
        starter="ema_agreements = [..., ..., ...]",
        solution=f"ema_agreements = {agreements(0, 1, 5)}",
        also_right="ema_agreements = [agreement(np.array(nearest_rows(vv.ema(sample, times=n))), sample_topics) for n in (0, 1, 5)]",
        decimals=3,
        mistakes=[
            _finds_itself(3),
            Mistake(
                "passes_piled_up",
                agreements(0, 1, 6),
                {
                    "en": "Your last picture has had six passes: five on top of the one before. Start from `sample` each time.",
                    "ja": "最後の図は、直前の1回に5回を重ねた、合計6回の結果になっています。毎回 `sample` から始めましょう。",
                },
            ),
        ],
    )


def _finds_itself(count: int) -> Mistake:
    says = {
        "en": "A perfect mark for every picture is too good to be true. Each curve is finding itself as its nearest.",
        "ja": "どの図も満点というのは、できすぎです。それぞれの曲線が、自分自身をいちばん近い曲線に選んでいます。",
    }
    return Mistake("itself", [1.0] * count, says)


def _waves(sample: _Sample, rng: np.random.Generator) -> Task:
    terms = [2, int(rng.integers(4, 8)), 13, int(rng.integers(20, 41))]
    centred = sample.vectors - sample.vectors.mean(axis=0)
    own_scores = centred @ np.linalg.svd(centred, full_matrices=False).Vh.T

    def agreements(scores: Floats) -> list[float]:
        # The gap between two wave curves is the distance between the scores that they keep.
        return [sample.agreement(scores[:, :count]) for count in terms]

    return Task(
        title={"en": "Measure the waves", "ja": "波の曲線を測る"},
        points=3,
        prompt={
            "en": "Fit a `vv.WaveBasis` on `reference`. Find the agreement of the wave curves of `sample` for each number of terms in `term_counts`. Give four numbers, to three decimals.",
            "ja": "基準データ `reference` から `vv.WaveBasis` を求めます。`term_counts` のそれぞれの項数について、`sample` の波の曲線の一致率を求めてください。4つの数を、小数第3位まで答えます。",
        },
        given=f"term_counts = {terms}",
        starter="wave_agreements = [..., ..., ..., ...]",
        solution=f"wave_agreements = {agreements(_basis().scores(sample.vectors))}",
        also_right="basis = vv.WaveBasis.fit(reference)\nwave_agreements = [agreement(np.array(nearest_rows(basis.curves(sample, n))), sample_topics) for n in term_counts]",
        decimals=3,
        mistakes=[
            _finds_itself(4),
            Mistake(
                "fitted_on_sample",
                agreements(own_scores),
                {
                    "en": "You fitted the axes on the very sentences that you measure. Fit on `reference`, and keep `sample` for the test.",
                    "ja": "測定に使う文そのもので主軸を求めています。主軸は `reference` で求め、`sample` は評価のために取っておきましょう。",
                },
            ),
            Mistake(
                "complete_curves",
                [sample.agreement(sample.vectors)] * 4,
                {
                    "en": "All four of your numbers are those of the complete curves. Pass the number of terms to `basis.curves`.",
                    "ja": "4つとも、完全な曲線での値になっています。`basis.curves` に項数を渡しましょう。",
                },
            ),
        ],
    )


def _tasks(rng: np.random.Generator) -> list[Task]:
    sample = _draw_sample(rng)
    return [_NEAREST, _AGREEMENT, _chance(sample), _smoothed(sample), _waves(sample, rng)]


ASSIGNMENT = Assignment(
    title={"en": "Which picture keeps the topics?", "ja": "話題を保つのはどの図か"},
    introduction={
        "en": "A museum wants to draw its visitors' comments as smooth curves, so that comments on one topic look alike. Should it use the EMA or wave curves? Find out on a sample of your own from the course's corpus, whose sentences are model-written and whose topics are model-labelled. "
        "The vectors are MiniLM's, for the Japanese sentences, and nothing is downloaded. You need lessons 08 and 09. Allow about 60 minutes.",
        "ja": "ある博物館が、来館者のコメントをなめらかな曲線にして展示しようとしています。同じ話題のコメントが似た曲線になるようにするには、EMA と波の曲線のどちらがよいでしょうか。コースのコーパスから選んだ、あなた用の標本で調べます。コーパスの文はモデルが書いたもので、話題のラベルもモデルが付けたものです。"
        "ベクトルは MiniLM で計算済みなので、ダウンロードは必要ありません。レッスン 08 と 09 の内容を使います。目安は約 60 分です。",
    },
    tasks=_tasks,
    question={
        "en": "Write the museum a short report, of 6 to 12 sentences. Which picture should it use, and how far can it rely on your result? Say too whether your prediction held.",
        "ja": "博物館への短い報告を、6〜12 文で書いてください。どの図を勧めますか。その結果は、どこまで信頼できますか。予想が当たったかどうかも書きましょう。",
    },
    rubric=[
        (2, {"en": "You recommend a picture, and back it with your numbers, set against the chance level and the raw vectors.", "ja": "勧める図を示し、偶然の水準や元のベクトルと比べた自分の数値で裏付けている。"}),
        (2, {"en": "You explain why the two kinds of curve do as they do.", "ja": "2種類の曲線がそのような成績になる理由を説明している。"}),
        (2, {"en": "You name a limit of your study, and a further test that would address it.", "ja": "この調査の限界を挙げ、それを補う追加の実験を提案している。"}),
    ],
    good_answer={
        "en": "It recommends wave curves with 13 or more terms, which are smooth and usually come near the raw vectors, while five passes of the EMA fall well below them, though above chance. Principal axes put the largest differences into the slowest waves, whereas the EMA depends on the order of the components and lets component 0 rule. Limits: with about 50 sentences, one sentence moves the agreement by 0.02, so small differences mean little; there is one model; the sentences are model-written, include paraphrases, and are no real comments. A further test could use other samples, another model or real comments.",
        "ja": "13 項以上の波の曲線を勧めます。なめらかでありながら、多くの場合、一致率が元のベクトルに近いからです。EMA を5回かけた曲線は、偶然の水準は上回るものの、それより大きく劣ります。主軸を使うと大きな違いがゆっくりした波に集まるのに対し、EMA は成分の並び順に左右され、成分 0 の影響が強すぎるためです。限界としては、文が約 50 個なので1文で一致率が 0.02 動き、小さな差には意味がないこと、モデルが1つだけであること、文がモデルの書いたもので、言い換えを含み、本物のコメントではないことが挙げられます。追加の実験としては、別の標本、別のモデル、本物のコメントでの測定が考えられます。",
    },
)  # fmt: skip
