"""Lesson 08: when pictures mislead."""

import numpy as np

from ...arrays import Floats
from ..model import Arguments, Exercise, Mistake

GROWTH = Exercise(
    id="8.1",
    kind="by_hand",
    title={"en": "A gentler average", "ja": "もう少し弱い平滑化"},
    prompt={
        "en": r"""
With $\alpha = 0.75$, the formula that undoes a pass is

$$v_i = \frac{w_i - 0.75\,w_{i-1}}{0.25}$$

By what factor does a zigzag error grow when we undo **two** such passes?""",
        "ja": r"""
$\alpha = 0.75$ のとき、EMA を1回戻す式は次のとおりです。

$$v_i = \frac{w_i - 0.75\,w_{i-1}}{0.25}$$

これで **2回**戻すと、ジグザグの誤差は何倍になるでしょうか。""",
    },
    starter="factor = ...",
    hints=[
        {
            "en": "Start with one pass. Put 1 in place of $w_i$, and −1 in place of $w_{i-1}$.",
            "ja": "まず1回分です。$w_i$ に 1 を、$w_{i-1}$ に −1 を入れてみましょう。",
        },
        {
            "en": r"One pass gives $1.75 \div 0.25 = 7$. The second pass starts from that zigzag.",
            "ja": r"1回で $1.75 \div 0.25 = 7$ 倍です。2回目は、そのジグザグから始まります。",
        },
    ],
    solution="factor = ((1 + 0.75) / 0.25) ** 2",
    explanation={
        "en": r"Each pass multiplies a zigzag by $(1 + \alpha) \div (1 - \alpha)$, here 7. Two "
        r"passes give $7 \times 7 = 49$. The stronger the smoothing, the harder it is to undo.",
        "ja": r"1回戻すごとに、ジグザグは $(1 + \alpha) \div (1 - \alpha)$ 倍、ここでは 7 倍に"
        r"なります。2回では $7 \times 7 = 49$ 倍です。平滑化が強いほど、戻すのは難しくなります。",
    },
    also_right="factor = vv.inverse_ema([1, -1, 1, -1, 1], alpha=0.75, times=2)[-1]",
    mistakes=[
        Mistake(
            "one_pass_only",
            7,
            {
                "en": "That is the factor for one pass. We undo two.",
                "ja": "それは1回分の倍率です。今回は2回戻します。",
            },
        ),
        Mistake(
            "factors_added",
            14,
            {
                "en": "You added the two factors. The second pass multiplies an error that the "
                "first has already enlarged.",
                "ja": "倍率を足しています。2回目は、1回目で大きくなった誤差をさらに何倍かにします。",
            },
        ),
        Mistake(
            "previous_error_ignored",
            16,
            {
                "en": "You only divided by 0.25. The previous height is wrong too, with the "
                "opposite sign, so the top of the fraction is more than 1.",
                "ja": "0.25 で割っただけになっています。1つ前の高さにも逆の符号の誤差があるので、"
                "分子は 1 より大きくなります。",
            },
        ),
        Mistake(
            "steady_error",
            1,
            {
                "en": "That is true of a steady error. In a zigzag the previous error is −1, and "
                "subtracting a negative number adds.",
                "ja": "それは誤差が一定の場合です。ジグザグでは1つ前の誤差が −1 なので、"
                "引き算が足し算になります。",
            },
        ),
        Mistake(
            "always_nineteen",
            361,
            {
                "en": "The factor 19 belongs to α = 0.9. Work out the factor for this α.",
                "ja": "19 倍になるのは α = 0.9 のときです。今回の α で倍率を求め直しましょう。",
            },
        ),
    ],
)

SHUFFLE = Exercise(
    id="8.2",
    kind="predict",
    title={"en": "What a shuffle changes", "ja": "シャッフルで変わるもの"},
    prompt={
        "en": """
We shuffle the components of two vectors, both in the same way. Which of these can change?

- (a) the distance between the vectors
- (b) their cosine similarity
- (c) the gap between their smoothed curves
- (d) none of them""",
        "ja": """
2本のベクトルの成分を、どちらも同じやり方でシャッフルします。変わる可能性があるのはどれでしょうか。

- (a) ベクトルどうしの距離
- (b) コサイン類似度
- (c) 平滑化した曲線どうしの隔たり
- (d) どれも変わらない""",
    },
    starter="answer = ...",
    choices=("a", "b", "c", "d"),
    hints=[
        {
            "en": "A sum is the same in whatever order you add its terms.",
            "ja": "足し算の結果は、足す順番を変えても同じです。",
        },
        {
            "en": "Which calculation cares about which component stands *next to* which?",
            "ja": "どの成分とどの成分が「隣どうし」かを使う計算は、どれでしょうか。",
        },
    ],
    solution='answer = "c"',
    explanation={
        "en": "Distance and cosine are built from sums with one term for each component, and a "
        "shuffle only reorders the terms. The EMA mixes each component with those before it, so "
        "a new order gives new curves.",
        "ja": "距離もコサイン類似度も、成分ごとの項の合計からできていて、シャッフルは足す順番を"
        "変えるだけです。EMA は各成分をその前の成分と混ぜるので、順番が変われば曲線も変わります。",
    },
    also_right="""
def measures(pair):
    a, b = pair
    return [np.linalg.norm(a - b), vv.cosine_similarity(a, b), np.linalg.norm(vv.ema(a - b))]
pair = np.array([[1, 2, 3], [5, 0, 2]])
same = np.isclose(measures(pair), measures(pair[:, [2, 0, 1]]))
[answer] = [letter for letter, kept in zip("abc", same) if not kept]""",
    mistakes=[
        Mistake(
            "distance_needs_order",
            "a",
            {
                "en": "Both vectors are shuffled alike, so each component keeps its partner. "
                "The same squared differences are added in another order.",
                "ja": "2本とも同じようにシャッフルするので、引き算の相手は変わりません。"
                "同じ「差の2乗」を、別の順に足すだけです。",
            },
        ),
        Mistake(
            "cosine_needs_order",
            "b",
            {
                "en": "The dot product adds the same products in another order, and the lengths "
                "do not change either.",
                "ja": "内積は同じ積を別の順に足すだけで、ベクトルの長さも変わりません。",
            },
        ),
        Mistake(
            "smoothing_ignores_order",
            "d",
            {
                "en": "One of them does depend on the order. Which numbers does the EMA average?",
                "ja": "順番に左右されるものが1つあります。EMA は、どの数とどの数を平均しますか。",
            },
        ),
    ],
)

OTHER_SHADOW = Exercise(
    id="8.3",
    kind="by_hand",
    title={"en": "Shadows on the wall", "ja": "壁に映る影"},
    prompt={
        "en": """
Shine the light from the side instead, so that the picture keeps only component 1. The shadows of
A, B, C and D now lie at 0, 2, 6 and 3. What share of the nearest neighbours does this picture
keep? Give a number from 0 to 1.""",
        "ja": """
今度は横から光を当てて、成分 1 だけを残した図を作ります。A、B、C、D の影の位置は 0、2、6、3 です。\
この図の近傍の保持率を、0 から 1 までの数で答えてください。""",
    },
    starter="share = ...",
    hints=[
        {
            "en": "The true neighbours are still those of the table. Only the shadows are new.",
            "ja": "本当の近傍は、表のとおりで変わりません。新しく調べるのは影のほうだけです。",
        },
        {
            "en": "B's shadow is at 2, so the nearest one is D's, at 3. But B's true neighbour is "
            "A. Do the same for the other three.",
            "ja": "B の影は 2 にあるので、いちばん近いのは 3 にある D の影です。しかし、B の本当の"
            "近傍は A です。残りの3つも同じように調べましょう。",
        },
    ],
    solution="share = 1 / 4",
    explanation={
        "en": "The nearest shadows of A, B, C and D are B, D, D and B. The true neighbours are B, "
        "A, B and C. Only A keeps its neighbour, so the mark is 0.25. The direction from which we "
        "look matters a great deal.",
        "ja": "A、B、C、D の影での近傍は、順に B、D、D、B です。本当の近傍は B、A、B、C なので、"
        "一致するのは A だけで、保持率は 0.25 です。どの方向から見るかで、結果は大きく変わります。",
    },
    also_right="""
points = np.array([[0, 0], [3, 2], [4, 6], [9, 3]])
share = vv.neighbours_kept(points, points[:, 1:], k=1)""",
    mistakes=[
        Mistake(
            "share_lost",
            0.75,
            {
                "en": "That is the share that this picture loses, or the mark of the earlier "
                "picture. Count the neighbours that agree.",
                "ja": "それは失われた割合か、先ほどの図の点数です。一致したものを数えましょう。",
            },
        ),
        Mistake(
            "neighbours_mutual",
            0.5,
            {
                "en": "Being nearest need not be mutual. A's nearest shadow is B, but is B's "
                "nearest shadow A? Check each point on its own.",
                "ja": "近傍の関係は、一方通行のこともあります。A の影にいちばん近いのは B ですが、"
                "B から見てもそうでしょうか。1点ずつ調べましょう。",
            },
        ),
        Mistake(
            "count_for_share",
            1,
            {
                "en": "A mark of 1 means that all are kept. If you counted one, divide by the "
                "number of points.",
                "ja": "保持率 1 は、すべて一致したという意味です。個数を数えたのなら、"
                "点の個数で割りましょう。",
            },
        ),
    ],
)


def neighbour_lists(rng: np.random.Generator) -> list[Arguments]:
    lists = [(np.array([4, 7]), np.array([7, 4])), (np.array([1, 5, 8]), np.array([5, 2, 8]))]
    lists += [(np.array([0, 1, 2]), np.array([3, 4, 5]))]
    return [*lists, *((rng.permutation(k + 3)[:k], rng.permutation(k + 3)[:k]) for k in (4, 5, 10))]


ORDER_BUG = Exercise(
    id="8.4",
    kind="bug",
    title={"en": "Too strict a marker", "ja": "厳しすぎる採点"},
    prompt={
        "en": """
`true` holds the row numbers of one vector's true neighbours, and `seen` those of its neighbours in
the picture. This function should return the share that are kept. But for `[4, 7]` and `[7, 4]` it
gives 0, although both neighbours are there. Mend it. (`x in items` asks whether `x` is anywhere in the
list `items`.)""",
        "ja": """
`true` はあるベクトルの本当の近傍の行番号、`seen` は図の中での近傍の行番号です。次の関数は\
保持率を返すはずですが、`[4, 7]` と `[7, 4]` を渡すと、近傍が2つとも残っているのに 0 を返します。\
直してください（`x in items` で、`x` がリスト `items` のどこかにあるかを調べられます）。""",
    },
    starter="""
def share_in_common(true, seen):
    count = 0
    for place in range(len(true)):
        if true[place] == seen[place]:  # «count only if equal|等しいときだけ数える»
            count = count + 1
    return count / len(true)""",
    cases=neighbour_lists,
    hints=[
        {
            "en": "The function looks for each true neighbour in just one place of `seen`.",
            "ja": "この関数は、本当の近傍を `seen` の中の1か所でしか探していません。",
        },
        {
            "en": "`x in seen` is True if `x` is anywhere in `seen`. Use it after `if`.",
            "ja": "`x in seen` は、`x` が `seen` のどこかにあれば True です。`if` のあとで使いましょう。",
        },
    ],
    solution="""
def share_in_common(true, seen):
    count = 0
    for row in true:
        if row in seen:
            count = count + 1
    return count / len(true)""",
    explanation={
        "en": "`==` demanded the same neighbour in the same place. We only ask whether each true "
        "neighbour appears somewhere among those that are seen.",
        "ja": "`==` では、順位まで同じでないと数えられません。知りたいのは、本当の近傍が、"
        "図の中の近傍のどこかに入っているかどうかだけです。",
    },
    also_right="def share_in_common(true, seen):\n    return len(set(true) & set(seen)) / len(seen)",
    mistakes=[
        Mistake(
            "place_by_place",
            lambda true, seen: np.mean(true == seen),
            {
                "en": "You still compare place by place. A neighbour counts wherever it stands.",
                "ja": "まだ同じ順位どうしを比べています。何番目にあっても、入っていれば数えます。",
            },
        ),
        Mistake(
            "sorted_places",
            lambda true, seen: np.mean(np.sort(true) == np.sort(seen)),
            {
                "en": "Sorting is not enough: one stranger can push all the others out of line. "
                "Look for each true neighbour in the whole of `seen`.",
                "ja": "並べ替えるだけでは、違うものが1つ入ると残りの位置がずれてしまいます。"
                "本当の近傍を1つずつ、`seen` の全体から探しましょう。",
            },
        ),
        Mistake(
            "count_for_share",
            lambda true, seen: np.isin(true, seen).sum(),
            {
                "en": "That is how many are kept. Divide by the number of neighbours.",
                "ja": "それは残った個数です。近傍の数で割りましょう。",
            },
        ),
    ],
)


def vectors_and_pictures(rng: np.random.Generator) -> list[Arguments]:
    points = np.array([[0.0, 0.0], [3.0, 2.0], [4.0, 6.0], [9.0, 3.0]])
    cases: list[Arguments] = [(points, points[:, 1:], 1), (points, points[:, :1], 2)]
    for count in (6, 8, 10, 15, 20, 30):
        cases.append((rng.normal(size=(count, 3)), rng.normal(size=(count, 2)), count // 2))
    return cases


def _by_distance(rows: Floats, i: int) -> list[int]:
    return np.linalg.norm(rows - rows[i], axis=1).argsort().tolist()


def _rank(vectors: Floats, pictures: Floats, i: int) -> int:
    return _by_distance(vectors, i).index(_by_distance(pictures, i)[1])


TRUE_RANK = Exercise(
    id="8.5",
    kind="function",
    title={"en": "How wrong is the nearest?", "ja": "いちばん近く見える相手は、本当は何位？"},
    prompt={
        "en": """
"Kept or lost" does not say whether a mistake is small or large. Write
`true_rank(vectors, pictures, i)`. It finds the other row that is nearest to row `i` in `pictures`,
and returns that row's true rank in `vectors`: 1 if it really is the nearest, 2 if it is the second
nearest, and so on. No two distances from row `i` are equal.

When it passes, try `true_rank(held_out, curves, 12)` for the sentence about walking the dog.""",
        "ja": """
「一致したかどうか」だけでは、惜しい間違いか、大間違いかが分かりません。\
関数 `true_rank(vectors, pictures, i)` を書いてください。`pictures` の中で行 `i` にいちばん近い\
ほかの行を探し、その行が `vectors` の中では何番目に近いかを返します。本当にいちばん近ければ 1、\
2番目なら 2 です。行 `i` からの距離は、どの行も互いに異なるものとします。

正解したら、犬の散歩の文について `true_rank(held_out, curves, 12)` を試してみましょう。""",
    },
    starter="def true_rank(vectors, pictures, i):\n    return ...",
    cases=vectors_and_pictures,
    hints=[
        {
            "en": "Find the distances from row `i` twice: in `pictures` and in `vectors`. Use the "
            "first to choose a row `j`, and the second to rank it.",
            "ja": "行 `i` からの距離を、`pictures` と `vectors` の両方で求めます。"
            "前者で行 `j` を選び、後者でその順位を調べます。",
        },
        {
            "en": "If `true` holds the true distances, `(true < true[j]).sum()` counts the rows "
            "that are nearer than `j`. Is row `i` itself one of them?",
            "ja": "本当の距離の配列を `true` とすると、`(true < true[j]).sum()` は `j` より近い行の"
            "個数です。その中に、行 `i` 自身は入っているでしょうか。",
        },
    ],
    solution="""
def true_rank(vectors, pictures, i):
    seen = np.linalg.norm(pictures - pictures[i], axis=1)
    true = np.linalg.norm(vectors - vectors[i], axis=1)
    j = seen.argsort()[1]
    return (true < true[j]).sum()""",
    explanation={
        "en": "`j` is the row that looks nearest. We count the rows that are truly nearer. Row "
        "`i` itself is always one of them, so the count starts from 1, just as a rank should.",
        "ja": "`j` は、いちばん近くに見える行です。本当の距離で、それより近い行を数えます。"
        "行 `i` 自身が必ず含まれるので、個数は 1 から始まり、そのまま順位になります。",
    },
    also_right="""
def true_rank(vectors, pictures, i):
    others = [j for j in range(len(vectors)) if j != i]
    j = min(others, key=lambda j: sum((pictures[j] - pictures[i]) ** 2))
    return 1 + sorted(others, key=lambda j: sum((vectors[j] - vectors[i]) ** 2)).index(j)""",
    mistakes=[
        Mistake(
            "own_neighbour",
            lambda vectors, pictures, i: 0,
            {
                "en": "You always get 0. The row nearest to row `i` is row `i` itself: skip it.",
                "ja": "結果がいつも 0 です。行 `i` にいちばん近いのは行 `i` 自身なので、飛ばしましょう。",
            },
        ),
        Mistake(
            "row_for_rank",
            lambda vectors, pictures, i: _by_distance(pictures, i)[1],
            {
                "en": "That is the number of the row that looks nearest. Now find its true rank.",
                "ja": "それは、いちばん近くに見える行の番号です。次に、その本当の順位を求めましょう。",
            },
        ),
        Mistake(
            "roles_swapped",
            lambda vectors, pictures, i: _rank(pictures, vectors, i),
            {
                "en": "The roles are swapped. Choose the row in `pictures`, and rank it in "
                "`vectors`.",
                "ja": "役割が逆です。行は `pictures` で選び、順位は `vectors` で調べます。",
            },
        ),
        Mistake(
            "itself_ranked",
            lambda vectors, pictures, i: _rank(vectors, pictures, i) + 1,
            {
                "en": "Your ranks are one too high. Row `i` itself takes no place in the ranking.",
                "ja": "順位が1つ大きくなっています。行 `i` 自身は順位に入れません。",
            },
        ),
        Mistake(
            "rank_from_zero",
            lambda vectors, pictures, i: _rank(vectors, pictures, i) - 1,
            {
                "en": "Your ranks start from 0. The nearest other row has rank 1.",
                "ja": "順位が 0 から始まっています。いちばん近いほかの行を 1 位とします。",
            },
        ),
    ],
)

EXERCISES = [GROWTH, SHUFFLE, OTHER_SHADOW, ORDER_BUG, TRUE_RANK]
