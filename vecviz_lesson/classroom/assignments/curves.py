"""Reading curves of sentence vectors, after lessons 03, 06 and 08."""
# ruff: noqa: E501

import numpy as np

from ...arrays import Floats
from ...exercises.model import Arguments, Mistake
from ...maths import ema
from ..model import Assignment, Task
from .corpus import LOADING, corpus, corpus_vectors, gaps_to_others

_LEFT_EDGE = 50


def _odd_one(curves: Floats) -> int | None:
    """The one of three that is not in the closest pair, if that pair is clearly the closest."""
    opposite = gaps_to_others(curves)[[1, 0, 0], [2, 2, 1]]
    closest, second, _ = np.sort(opposite)
    return int(opposite.argmin()) if closest < 0.75 * second else None


def _left_share(sizes: Floats) -> float:
    return sizes[:_LEFT_EDGE].sum() / sizes.sum()


def _misleading_rows(rng: np.random.Generator) -> list[int]:
    """Two paraphrases and a third sentence, whose curves pair up otherwise.

    The left edge holds most of the gap between the first two, so that task 2 shows the cause.
    """
    while True:
        pair = corpus().pairs[rng.integers(len(corpus().pairs))]
        rows = rng.permutation([*pair, int(rng.integers(len(corpus().topics)))]).tolist()
        vectors = corpus_vectors()[rows]
        five = ema(vectors, times=5)
        disagree = len(set(rows)) == 3 and len({_odd_one(vectors), _odd_one(five)} - {None}) == 2
        if disagree and _left_share(np.square(five[0] - five[1])) > 0.5:
            return rows


def _odd_ones_out(rows: list[int]) -> Task:
    vectors = corpus_vectors()[rows]
    by_curve, by_cosine = _odd_one(ema(vectors, times=5)), _odd_one(vectors)
    return Task(
        title={"en": "The odd one out", "ja": "仲間はずれはどれか"},
        points=2,
        prompt={
            "en": "The figure shows your three sentences, numbered 0, 1 and 2, after five passes of the EMA. Two of the curves have a smaller gap than any other pair. Which sentence is left over?\n\n"
            "Then set the picture aside, and find the two sentences whose `vectors` have the highest cosine similarity. Which is left over now? Give the two numbers in that order. You may use the helper.",
            "ja": "図は、あなたの3つの文（0 番、1 番、2 番）に EMA を5回かけた曲線です。隔たりがいちばん小さい2本を組にすると、残るのは何番の文でしょうか。\n\n"
            "次に図から離れて、`vectors` のコサイン類似度がいちばん高い2つの文を組にします。今度は何番が残るでしょうか。2つの番号を、この順に答えてください。ヘルパーを使ってもかまいません。",
        },
        given=f"{LOADING}\n\nmy_rows = {rows}\nvectors = corpus_vectors[my_rows]\n"
        'labels = [f"{number}: {corpus.texts[row]}" for number, row in enumerate(my_rows)]',
        figure='vv.plot_curves(vectors, labels, times=5, model=vv.model_label("minilm"))',
        starter="left_over = [..., ...]  # «by the curves, then by the cosines|曲線で見た場合、コサイン類似度で見た場合»",
        solution=f"left_over = [{by_curve}, {by_cosine}]",
        also_right="five = vv.ema(vectors, times=5)\npairs = [(1, 2), (0, 2), (0, 1)]\n"
        "left_over = [np.argmin([np.linalg.norm(five[a] - five[b]) for a, b in pairs]), np.argmax([vectors[a] @ vectors[b] for a, b in pairs])]",
        mistakes=[
            Mistake(
                "trusted_the_picture",
                [by_curve, by_curve],
                {
                    "en": "You read the picture well, but the cosines do not agree with it. Compute them from the vectors themselves, with no smoothing.",
                    "ja": "図は正しく読めていますが、コサイン類似度の結果は図と一致しません。平滑化していない元のベクトルで計算しましょう。",
                },
            ),
            Mistake(
                "trusted_the_meaning",
                [by_cosine, by_cosine],
                {
                    "en": "Your second number is right. For the first, forget what the sentences mean, and look at the whole of each curve, its left edge included.",
                    "ja": "2つ目の番号は合っています。1つ目は、文の意味をいったん忘れて、左端も含めた曲線全体を見比べましょう。",
                },
            ),
            Mistake(
                "order_swapped",
                [by_cosine, by_curve],
                {
                    "en": "The two numbers have changed places. The curves come first, and the cosines second.",
                    "ja": "2つの番号の順序が逆です。曲線で見た場合を先に、コサイン類似度で見た場合をあとに書きます。",
                },
            ),
        ],
    )


def _left_edge(rows: list[int]) -> Task:
    difference = corpus_vectors()[rows[0]] - corpus_vectors()[rows[1]]
    five = ema(difference, times=5)

    return Task(
        title={"en": "Where the gap comes from", "ja": "隔たりはどこから来るのか"},
        points=3,
        prompt={
            "en": "The square of a gap is a sum with one term for each index: the squared difference between the two heights there. Take the curves of sentences 0 and 1 in the figure. "
            "What share of that sum comes from the first 50 of the 384 indices, that is, from 0 to 49? Give a number between 0 and 1, to three decimals. You may use the helper.",
            "ja": "隔たりの2乗は、番号ごとの「高さの差の2乗」を合計したものです。図の 0 番と 1 番の文の曲線について考えます。"
            "384 個の番号のうち、最初の 50 個（0 から 49 まで）は、この合計のどれだけの割合を占めるでしょうか。0 と 1 の間の数で、小数第3位まで求めてください。ヘルパーを使ってもかまいません。",
        },
        starter="left_share = ...",
        solution=f"left_share = {_left_share(five**2)}",
        also_right="first, second = vv.ema(vectors[:2], times=5)\nleft_share = round(np.sum((first[:50] - second[:50]) ** 2) / np.sum((first - second) ** 2), 3)",
        decimals=3,
        mistakes=[
            Mistake(
                "not_smoothed",
                _left_share(difference**2),
                {
                    "en": "This is the share for the raw vectors. The figure shows them after five passes: `vv.ema(vectors, times=5)`.",
                    "ja": "これは、元のベクトルでの割合です。図の曲線は、EMA を5回かけた `vv.ema(vectors, times=5)` です。",
                },
            ),
            Mistake(
                "not_squared",
                _left_share(np.abs(five)),
                {
                    "en": "You added up the sizes of the differences. Square each difference first.",
                    "ja": "差の絶対値を合計しています。それぞれの差を2乗してから合計しましょう。",
                },
            ),
            Mistake(
                "share_of_roots",
                np.sqrt(_left_share(five**2)),
                {
                    "en": "You divided one gap by another. Gaps do not add up, but their squares do, so leave out the square roots.",
                    "ja": "隔たりどうしで割っています。部分ごとに足し合わせられるのは隔たりの2乗なので、平方根は取りません。",
                },
            ),
            Mistake(
                "percentage",
                100 * _left_share(five**2),
                {
                    "en": "This is a percentage. Divide it by 100 to get a share between 0 and 1.",
                    "ja": "パーセントで答えています。100 で割って、0 と 1 の間の割合にしましょう。",
                },
            ),
        ],
    )


def _gap_to_cosine(rng: np.random.Generator) -> Task:
    gap = rng.integers(35, 91) / 100
    return Task(
        title={"en": "From a gap to a cosine", "ja": "隔たりからコサイン類似度へ"},
        points=3,
        prompt={
            "en": r"Two unit vectors are drawn as raw graphs, with no smoothing, and the gap between the graphs is `raw_gap`. Find their cosine similarity, to three decimals."
            "\n\n"
            r"Start from one component, where $(a_i - b_i)^2 = a_i^2 - 2 \, a_i b_i + b_i^2$. What does each of the three terms add up to over all the components?",
            "ja": r"2本の単位ベクトルを、平滑化せずにそのままグラフにしたところ、隔たりは `raw_gap` でした。コサイン類似度を、小数第3位まで求めてください。"
            "\n\n"
            r"1つの成分については、$(a_i - b_i)^2 = a_i^2 - 2 \, a_i b_i + b_i^2$ が成り立ちます。右辺の3つの項をすべての成分について合計すると、それぞれ何になるでしょうか。",
        },
        given=f"raw_gap = {gap}",
        starter="their_cosine = ...",
        solution=f"their_cosine = 1 - {gap}**2 / 2",
        also_right="their_cosine = round(np.cos(2 * np.arcsin(raw_gap / 2)), 3)",
        decimals=3,
        mistakes=[
            Mistake(
                "gap_not_squared",
                1 - gap / 2,
                {
                    "en": "The squared differences add up to the square of the gap, and not to the gap itself.",
                    "ja": "差の2乗の合計は、隔たりそのものではなく、隔たりの2乗です。",
                },
            ),
            Mistake(
                "not_halved",
                2 - gap**2,
                {
                    "en": "The middle terms add up to twice the dot product, so you still have to halve. A cosine is never above 1.",
                    "ja": "真ん中の項の合計は内積の2倍なので、最後に 2 で割る必要があります。コサイン類似度が 1 を超えることはありません。",
                },
            ),
            Mistake(
                "one_minus_gap",
                1 - gap,
                {
                    "en": "The cosine does fall as the gap grows, but it is not 1 minus the gap. Add up the three terms: for a unit vector, the squares of the components add up to 1.",
                    "ja": "隔たりが大きいほどコサイン類似度は下がりますが、「1 − 隔たり」ではありません。3つの項をそれぞれ合計してみましょう。単位ベクトルでは、成分の2乗の合計は 1 です。",
                },
            ),
        ],
    )


def _differences(curves: Floats) -> Floats:
    return curves[:, None] - curves


_ALL_GAPS = Task(
    title={"en": "Every gap at once", "ja": "隔たりの一覧表"},
    points=3,
    prompt={
        "en": "The eye copes with three curves, but not with thirty. Write `gap_table(curves)`. It receives a table with one curve in each row, and returns a square table whose entry `[i, j]` is the gap between curves `i` and `j`. Loops are fine.",
        "ja": "曲線が3本なら目で比べられますが、何十本にもなると無理です。関数 `gap_table(curves)` を書いてください。1行に曲線を1本ずつ並べた表を受け取り、`[i, j]` の位置に曲線 `i` と曲線 `j` の隔たりが入った正方形の表を返します。ループを使ってもかまいません。",
    },
    starter="def gap_table(curves):\n    return ...",
    example="# «This should give|正しく書けていれば、結果は» [[0, 3], [3, 0]]\ngap_table(np.array([[1.0, 1.0, 1.0], [2.0, 3.0, -1.0]]))",
    solution="def gap_table(curves):\n    return np.linalg.norm(curves[:, None] - curves, axis=2)",
    also_right="def gap_table(curves):\n    return [[np.sqrt(sum((a - b) ** 2)) for b in curves] for a in curves]",
    cases=lambda rng: [(rng.normal(0, 2, shape),) for shape in [(2, 3), (3, 3), (5, 2), (6, 20)]],
    mistakes=[
        Mistake(
            "no_root",
            lambda curves: np.square(_differences(curves)).sum(axis=2),
            {
                "en": "These are the squares of the gaps. Take the square root at the end.",
                "ja": "隔たりの2乗になっています。最後に平方根を取りましょう。",
            },
        ),
        Mistake(
            "root_too_early",
            lambda curves: np.abs(_differences(curves)).sum(axis=2),
            {
                "en": "You added up the sizes of the differences. Square them, add up, and only then take one square root.",
                "ja": "差の絶対値の合計になっています。差を2乗して合計し、そのあとで1回だけ平方根を取りましょう。",
            },
        ),
        Mistake(
            "half_filled",
            lambda curves: np.triu(np.linalg.norm(_differences(curves), axis=2)),
            {
                "en": "Only the half above the diagonal is filled in. The gap from `j` to `i` is the same as from `i` to `j`.",
                "ja": "対角線より上の半分しか埋まっていません。`j` から `i` への隔たりも、`i` から `j` への隔たりと同じです。",
            },
        ),
    ],
)


def _curve_pairs(rng: np.random.Generator) -> list[Arguments]:
    # Fixed patterns, so that no wrong way of counting is right by luck.
    def case(both_up: int, both_down: int, apart: int) -> Arguments:
        signs = [[1, 1]] * both_up + [[-1, -1]] * both_down + [[1, -1]] * apart
        steps = rng.permutation(signs) * rng.uniform(0.1, 1, (len(signs), 2))
        a, b = np.cumsum([[0, 0], *steps], axis=0).T
        return a + 30, b + 40

    return [case(*counts) for counts in rng.integers(1, 4, (4, 3)) + [[0], [1], [2], [5]]]


def _together(a: Floats, b: Floats) -> int:
    return int((np.diff(a) * np.diff(b) > 0).sum())


_IN_STEP = Task(
    title={"en": "Do they move together?", "ja": "一緒に動いているか"},
    points=3,
    prompt={
        "en": "“These two curves move together” is an impression. To make it a number, look at each **step** from one index to the next, and find the share of the steps on which both curves rise or both fall. "
        "This function is meant to do that, but it gives 1 for any two curves that stay above zero. Find out why, and mend it. You may assume that no step is flat.",
        "ja": "「2本の曲線が一緒に動いている」というのは、ただの印象です。これを数にするために、ある番号から次の番号までの**区間**を1つずつ調べ、2本とも上がるか、2本とも下がる区間の割合を求めます。"
        "この関数はそのつもりで書いたものですが、0 より上にある曲線どうしなら、いつでも 1 を返してしまいます。原因を見つけて直してください。平らな区間はないものとします。",
    },
    starter="""
def share_in_step(a, b):
    count = 0
    for i in range(1, len(a)):
        if a[i] * b[i] > 0:  # «a product is positive if the signs agree|符号が同じなら、積は正になります»
            count += 1
    return count / (len(a) - 1)
""",
    example="# «This should give|正しく書けていれば、結果は» 0.75\nshare_in_step(np.array([1.0, 2.0, 3.0, 1.0, 2.0]), np.array([5.0, 6.0, 4.0, 3.0, 7.0]))",
    solution="def share_in_step(a, b):\n    return np.mean(np.diff(a) * np.diff(b) > 0)",
    also_right="def share_in_step(a, b):\n    same = [(a[i] > a[i - 1]) == (b[i] > b[i - 1]) for i in range(1, len(a))]\n    return sum(same) / len(same)",
    cases=_curve_pairs,
    mistakes=[
        Mistake(
            "heights_compared",
            lambda a, b: np.mean(a[1:] * b[1:] > 0),
            {
                "en": "You compare the signs of the heights. Whether a curve rises is told by the sign of its change, `a[i] - a[i-1]`.",
                "ja": "高さの符号を比べています。上がるか下がるかは、変化量 `a[i] - a[i-1]` の符号で決まります。",
            },
        ),
        Mistake(
            "only_rising",
            lambda a, b: np.mean((np.diff(a) > 0) & (np.diff(b) > 0)),
            {
                "en": "You count only the steps on which both curves rise. Falling together counts too.",
                "ja": "2本とも上がる区間しか数えていません。2本とも下がる区間も数えましょう。",
            },
        ),
        Mistake(
            "points_not_steps",
            lambda a, b: _together(a, b) / len(a),
            {
                "en": "You divided by the number of points. There is one step fewer than there are points.",
                "ja": "点の個数で割っています。区間の個数は、点の個数より1つ少なくなります。",
            },
        ),
    ],
)


def _tasks(rng: np.random.Generator) -> list[Task]:
    rows = _misleading_rows(rng)
    return [_odd_ones_out(rows), _left_edge(rows), _gap_to_cosine(rng), _ALL_GAPS, _IN_STEP]


ASSIGNMENT = Assignment(
    title={"en": "Reading the curves of sentences", "ja": "文ベクトルの曲線を読む"},
    introduction={
        "en": "You have three sentences of your own from the course's corpus, picked because their picture is worth a second look. The vectors are MiniLM's, for the Japanese sentences, and the labels are translations. Nothing is downloaded. You need lessons 03, 06 and 08. Allow about 45 minutes.",
        "ja": "コースのコーパスから、あなた用に3つの文を選びました。図をよく見直す価値のある組み合わせです。ベクトルは MiniLM で計算済みなので、ダウンロードは必要ありません。レッスン 03、06、08 の内容を使います。目安は約 45 分です。",
    },
    tasks=_tasks,
    question={
        "en": "Someone looks at your figure and says:\n\n> The EMA loses nothing. So the two sentences with the closest curves must be the two with the closest meanings.\n\n"
        "Reply in four to eight sentences, using your own sentences and numbers.",
        "ja": "あなたの図を見た人が、こう言っています。\n\n> EMA は何も失わない。だから、曲線がいちばん近い2つの文は、意味もいちばん近いはずだ。\n\n"
        "自分の文と数値を使って、4〜8文で答えてください。",
    },
    rubric=[
        (2, {"en": "You test the claim on your three sentences, with their gaps and cosines.", "ja": "自分の3つの文の隔たりとコサイン類似度を示して、主張を確かめている。"}),
        (2, {"en": "You say what “loses nothing” promises, and what it does not.", "ja": "「何も失わない」が保証することと、保証しないことを述べている。"}),
        (2, {"en": "You explain what decides the gaps in your figure, with evidence from it or from task 2.", "ja": "図の隔たりが何で決まっているのかを、図や問 2 の結果を根拠に説明している。"}),
    ],
    good_answer={
        "en": "In every student's set, two sentences are paraphrases, and the pair with the highest cosine is not the pair with the closest curves. The answer quotes the numbers. “Loses nothing” means only that different vectors get different curves. It does not mean that distances, or their order, are kept. Five passes shrink most differences to almost nothing, but the left edge repeats component 0, so one component of 384 can decide the gap. In task 2, the first 50 indices hold more than half of the sum.",
        "ja": "どの学生の組にも言い換えの2文が入っていて、コサイン類似度がいちばん高い組と、曲線がいちばん近い組は一致しません。解答には、その数値が必要です。「何も失わない」とは、違うベクトルは違う曲線になるというだけの意味で、距離やその大小の順が保たれるわけではありません。EMA を5回かけると大部分の違いはごく小さく縮みますが、左端には成分 0 がくり返し表れるので、384 個のうちたった1つの成分で隔たりが決まることがあります。問 2 では、最初の 50 個が合計の半分以上を占めます。",
    },
)  # fmt: skip
