"""Lesson 03: a vector is a function."""

import numpy as np
from numpy.linalg import norm

from ...maths import cosine_similarity
from ..model import Arguments, Exercise, Mistake

_A, _B = np.array([1, -2, 0, 4]), np.array([3, 2, -2, 3])
DISTANCE = Exercise(
    id="3.1",
    kind="by_hand",
    title={"en": "A distance that nobody can see", "ja": "目に見えない距離"},
    prompt={
        "en": "On paper, find the distance between $(1, -2, 0, 4)$ and $(3, 2, -2, 3)$.",
        "ja": "$(1, -2, 0, 4)$ と $(3, 2, -2, 3)$ の距離を、紙の上で求めてください。",
    },
    starter="distance = ...",
    hints=[
        {
            "en": "Subtract component by component. Take care with $2 - (-2)$.",
            "ja": "まず成分ごとに引き算をします。$2 - (-2)$ の符号に気をつけましょう。",
        },
        {
            "en": "The step is $(2, 4, -2, -1)$. The square of a negative number is positive.",
            "ja": "移動は $(2, 4, -2, -1)$ です。負の数も、2乗すると正になります。",
        },
    ],
    solution="distance = np.sqrt(4 + 16 + 4 + 1)",
    explanation={
        "en": "The step is $(2, 4, -2, -1)$. Its squares add up to 25, so the distance is 5. "
        "Subtracting the other way round changes only the signs, which the squares remove.",
        "ja": "移動は $(2, 4, -2, -1)$ です。2乗の合計は 25 なので、距離は 5 です。"
        "引く順序を逆にしても符号が変わるだけで、2乗すれば同じになります。",
    },
    also_right="distance = np.linalg.norm(np.subtract([1, -2, 0, 4], [3, 2, -2, 3]))",
    mistakes=[
        Mistake(
            "no_square_root",
            ((_A - _B) ** 2).sum(),
            {
                "en": "That is the sum of the squares. One step is left: take its square root.",
                "ja": "それは2乗の合計です。最後に平方根をとりましょう。",
            },
        ),
        Mistake(
            "gaps_added",
            abs(_A - _B).sum(),
            {
                "en": "You added the gaps, which measures a walk along the axes. For the straight "
                "line, square them, add, and take the square root.",
                "ja": "差の大きさをそのまま足すと、軸に沿って進む道のりになります。"
                "まっすぐな距離は、2乗して足し、平方根をとって求めます。",
            },
        ),
        Mistake(
            "lengths_subtracted",
            abs(norm(_A) - norm(_B)),
            {
                "en": "You subtracted the two lengths. Subtract the vectors first, and then take "
                "one length: arrows of equal length can end far apart.",
                "ja": "長さどうしを引いています。先にベクトルを引き算し、その長さを求めましょう。"
                "同じ長さの矢印でも、先端が遠く離れていることはあります。",
            },
        ),
    ],
)

SHADOWS = Exercise(
    id="3.2",
    kind="predict",
    title={"en": "What does a shadow prove?", "ja": "影から言えること"},
    prompt={
        "en": """
You can see only the shadows of two vectors, cast from straight above. Which conclusion is always
safe? Answer with a letter such as `"d"`.

- (a) If the shadows are close together, so are the vectors.
- (b) If the shadows are far apart, so are the vectors.
- (c) Both of these.
- (d) Neither.""",
        "ja": """
2つのベクトルに真上から光を当て、その影だけが見えているとします。いつでも正しいと言えるのはどれでしょうか。\
`"d"` のように記号で答えてください。

- (a) 影どうしが近ければ、ベクトルどうしも近い。
- (b) 影どうしが遠ければ、ベクトルどうしも遠い。
- (c) どちらも正しい。
- (d) どちらも正しいとは限らない。""",
    },
    starter="answer = ...",
    choices=("a", "b", "c", "d"),
    hints=[
        {
            "en": "Write out the distance between the vectors, and that between their shadows.",
            "ja": "ベクトルどうしの距離と、影どうしの距離を、それぞれ式で書いてみましょう。",
        },
        {
            "en": "The shadows' sum has one square fewer. Can leaving out a square make it larger?",
            "ja": "影の式では、足す2乗の項が1つ少なくなります。それで合計が大きくなることはあるでしょうか。",
        },
    ],
    solution='answer = "b"',
    explanation={
        "en": "The shadows' distance leaves out a square, and no square is negative. So a shadow "
        "can shrink a distance but never stretch it. The same is true of PCA, but not of t-SNE.",
        "ja": "影の距離は、2乗の項を1つ省いて計算したものです。2乗は負にならないので、影で距離が縮むことは"
        "あっても、伸びることはありません。これは PCA でも成り立ちますが、t-SNE では成り立ちません。",
    },
    also_right="""
steps = np.random.default_rng(0).normal(size=(1000, 3))
real, shadow = np.linalg.norm(steps, axis=1), np.linalg.norm(steps[:, :2], axis=1)
close_is_safe, far_is_safe = (real <= 2 * shadow).all(), (real >= shadow).all()
answer = "dabc"[int(close_is_safe) + 2 * int(far_is_safe)]""",
    mistakes=[
        *(
            Mistake(
                "close_shadows_trusted",
                letter,
                {
                    "en": "Think of the giraffe and the essay. Their shadows were very close.",
                    "ja": "キリンの文とレポートの文を思い出してください。影はとても近くにありました。",
                },
            )
            for letter in "ac"
        ),
        Mistake(
            "nothing_trusted",
            "d",
            {
                "en": "A shadow does tell you something. Can two birds fly side by side while "
                "their midday shadows are far apart?",
                "ja": "影から分かることもあります。真上から日が差しているとき、"
                "寄り添って飛ぶ2羽の鳥の影が遠く離れることはあるでしょうか。",
            },
        ),
    ],
)

_INDICES = np.arange(5)
RULE = Exercise(
    id="3.3",
    kind="by_hand",
    title={"en": "From a rule to a vector", "ja": "規則からベクトルへ"},
    prompt={
        "en": r"""
A vector with five components follows the rule $w_i = i^2 - 3 \times i$, where $i$ is the index.
Write out its components. Once they are right, you can draw them with `vv.plot_curves(w)`.""",
        "ja": r"成分が5つのベクトルがあり、番号 $i$ の成分は $w_i = i^2 - 3 \times i$ という規則で決まります。成分を書き並べてください。正解したら、`vv.plot_curves(w)` でグラフも描いてみましょう。",
    },
    starter="w = [..., ..., ..., ..., ...]",
    hints=[
        {
            "en": "Put each index into the rule in turn. Which index comes first?",
            "ja": "番号を1つずつ式に入れていきます。最初の番号はいくつでしたか。",
        },
        {
            "en": r"The indices are 0 to 4. For example, $w_1 = 1 \times 1 - 3 \times 1 = -2$.",
            "ja": r"番号は 0 から 4 までです。たとえば $w_1 = 1 \times 1 - 3 \times 1 = -2$ です。",
        },
    ],
    solution="w = [0, -2, -2, 0, 4]",
    explanation={
        "en": "Put in 0, 1, 2, 3 and 4. The list and the rule describe the same vector, and its "
        "graph is five dots on a U-shaped curve.",
        "ja": "0、1、2、3、4 を順に入れます。数の並びと規則は同じベクトルを表していて、"
        "グラフは U 字形の曲線に乗った5つの点になります。",
    },
    also_right="w = [i**2 - 3 * i for i in range(5)]",
    mistakes=[
        Mistake(
            "counted_from_one",
            (_INDICES + 1) ** 2 - 3 * (_INDICES + 1),
            {
                "en": "You started at index 1. In this course, as in NumPy, the first index is 0.",
                "ja": "番号を 1 から数えています。このコースでは NumPy と同じく、最初の番号は 0 です。",
            },
        ),
        Mistake(
            "doubled_for_squared",
            2 * _INDICES - 3 * _INDICES,
            {
                "en": "i² means i × i, not 2 × i.",
                "ja": "i² は i × i のことで、2 × i ではありません。",
            },
        ),
    ],
)

COSINE = Exercise(
    id="3.4",
    kind="by_hand",
    title={"en": "A cosine in three dimensions", "ja": "3次元のコサイン類似度"},
    prompt={
        "en": "On paper, find the cosine similarity of $(1, 2, 2)$ and $(4, 0, -3)$, to three decimals.",
        "ja": "$(1, 2, 2)$ と $(4, 0, -3)$ のコサイン類似度を、紙の上で小数第3位まで求めてください。",
    },
    starter="similarity = ...",
    decimals=3,
    hints=[
        {
            "en": "You need three numbers: the dot product and the two lengths.",
            "ja": "必要な数は3つです。内積と、2つのベクトルの長さを求めましょう。",
        },
        {
            "en": r"The dot product is $1 \times 4 + 2 \times 0 + 2 \times (-3)$. The lengths are 3 and 5.",
            "ja": r"内積は $1 \times 4 + 2 \times 0 + 2 \times (-3)$ です。長さは 3 と 5 です。",
        },
    ],
    solution="similarity = -2 / (3 * 5)",
    explanation={
        "en": "The dot product is −2 and the lengths are 3 and 5, so the cosine is about −0.133. "
        "The angle is a little wider than a right angle.",
        "ja": "内積は −2、長さは 3 と 5 なので、コサイン類似度は約 −0.133 です。"
        "2本の矢印は、直角より少しだけ大きく開いています。",
    },
    also_right="similarity = vv.cosine_similarity([1, 2, 2], [4, 0, -3])",
    mistakes=[
        Mistake(
            "dot_product_only",
            -2,
            {
                "en": "That is the dot product. Now divide it by both lengths.",
                "ja": "それは内積です。さらに、両方のベクトルの長さで割りましょう。",
            },
        ),
        Mistake(
            "lengths_added",
            -2 / (3 + 5),
            {
                "en": "You divided by the sum of the lengths. Divide by their product.",
                "ja": "長さの和で割っています。長さの積で割りましょう。",
            },
        ),
        Mistake(
            "no_square_root",
            -2 / (9 * 25),
            {
                "en": "You divided by the sums of the squares. A length is the square root of that.",
                "ja": "2乗の合計で割っています。長さは、その平方根です。",
            },
        ),
        Mistake(
            "sign_reversed",
            2 / 15,
            {
                "en": "Only the sign is wrong. The dot product is 4 − 6, and a cosine may be negative.",
                "ja": "符号だけが違います。内積は 4 − 6 で、コサイン類似度は負になることもあります。",
            },
        ),
        Mistake(
            "sign_dropped",
            10 / 15,
            {
                "en": "A minus sign went missing in the dot product: 2 × (−3) is −6.",
                "ja": "内積の途中でマイナスが抜けています。2 × (−3) は −6 です。",
            },
        ),
    ],
)


def _pairs(rng: np.random.Generator) -> list[Arguments]:
    pairs = [rng.uniform(-5, 5, (2, size)).round(1) for size in (3, 4, 5, 20)]
    return [(a, b) for a, b in [np.array([[3.0, 4.0], [8.0, 6.0]]), *pairs]]


BRACKETS = Exercise(
    id="3.5",
    kind="bug",
    title={"en": "A cosine of 24", "ja": "コサイン類似度が 24？"},
    prompt={
        "en": "This function says that the cosine of $(3, 4)$ and $(4, 3)$ is 24. No cosine can "
        "be above 1. Find the fault, and mend it.",
        "ja": "次の関数で $(3, 4)$ と $(4, 3)$ のコサイン類似度を求めると、24 になります。"
        "1 を超えるはずはありません。原因を見つけて直してください。",
    },
    starter="""
def cosine(a, b):
    return (a @ b) / np.linalg.norm(a) * np.linalg.norm(b)""",
    cases=_pairs,
    without=["cosine_similarity"],
    hints=[
        {
            "en": "Python works through `/` and `*` from left to right. What is `24 / 5 * 5`?",
            "ja": "Python は `/` と `*` を左から順に計算します。`24 / 5 * 5` はいくつでしょうか。",
        },
        {
            "en": "The whole bottom of the fraction needs brackets round it.",
            "ja": "分母の全体を、かっこで囲む必要があります。",
        },
    ],
    solution="""
def cosine(a, b):
    return (a @ b) / (np.linalg.norm(a) * np.linalg.norm(b))""",
    explanation={
        "en": "The code divided by one length and then *multiplied* by the other. On paper, the "
        "fraction bar groups everything under it. In code, brackets must do that.",
        "ja": "元のコードは、片方の長さで割ったあと、もう片方の長さを掛けていました。"
        "紙の上では分数の横線が分母をひとまとめにしてくれますが、コードではかっこが必要です。",
    },
    also_right="def cosine(a, b):\n    return sum(a * b) / np.sqrt(sum(a**2) * sum(b**2))",
    mistakes=[
        Mistake(
            "length_multiplied",
            lambda a, b: a @ b / norm(a) * norm(b),
            {
                "en": "The result is still multiplied by the length of `b`. It must be divided by both.",
                "ja": "まだ `b` の長さを掛けています。両方の長さで割りましょう。",
            },
        ),
        Mistake(
            "one_length_only",
            lambda a, b: a @ b / norm(a),
            {
                "en": "You divide by the length of `a` only. Divide by that of `b` as well.",
                "ja": "`a` の長さでしか割っていません。`b` の長さでも割りましょう。",
            },
        ),
        Mistake(
            "products_not_added",
            lambda a, b: a * b / (norm(a) * norm(b)),
            {
                "en": "`a * b` keeps the products apart. The dot product adds them up: `a @ b`.",
                "ja": "`a * b` は成分ごとの積のままです。内積は、それを合計した `a @ b` です。",
            },
        ),
    ],
)


def _searches(rng: np.random.Generator) -> list[Arguments]:
    # The longest row, the nearest, the best aligned and the opposite one all differ.
    telling = np.array([2.0, 0.0]), np.array([[9.0, 9.0], [1.0, 1.0], [6.0, 1.0], [-3.0, 0.0]])
    all_opposed = np.array([1.0, 1.0, 1.0]), -np.array([[1.0, 1, 1], [9, 1, 0], [1, 2, 1]])
    searches: list[Arguments] = [telling, all_opposed]
    for rows, size in [(5, 3), (6, 4), (8, 3), (10, 5), (12, 8)]:
        table = rng.normal(size=(rows, size)) * rng.uniform(1, 9, (rows, 1))
        searches.append((rng.normal(size=size).round(1), table.round(1)))
    return searches


SEARCH = Exercise(
    id="3.6",
    kind="function",
    title={"en": "A tiny search engine", "ja": "小さな検索エンジン"},
    prompt={
        "en": """
Write `best_match(query, table)`. It receives a vector, and a table with one vector in each row. It
returns the number of the row whose direction is most like the query's. You may call
`vv.cosine_similarity(query, row)` for each row. `np.argmax(scores)` gives the index of the largest
score.""",
        "ja": """
関数 `best_match(query, table)` を書いてください。ベクトル `query` と、1行に1つずつベクトルを並べた表 `table` を受け取り、\
`query` と向きがいちばん近い行の番号を返す関数です。各行 `row` について、`vv.cosine_similarity(query, row)` を使ってかまいません。\
`np.argmax(scores)` は、いちばん大きな値の番号を返します。""",
    },
    starter="def best_match(query, table):\n    return ...",
    cases=_searches,
    hints=[
        {
            "en": "First make a list with one cosine for each row. `for row in table` visits the rows.",
            "ja": "まず、各行のコサイン類似度を並べたリストを作ります。`for row in table` で1行ずつ取り出せます。",
        },
        {
            "en": "`[vv.cosine_similarity(query, row) for row in table]` is that list. Where is its largest value?",
            "ja": "`[vv.cosine_similarity(query, row) for row in table]` がそのリストです。最大値は何番にあるでしょうか。",
        },
    ],
    solution="""
def best_match(query, table):
    scores = [vv.cosine_similarity(query, row) for row in table]
    return np.argmax(scores)""",
    explanation={
        "en": "Score every row, and return the place of the best score. With sentence vectors in "
        "the table, this searches by meaning instead of by spelling.",
        "ja": "すべての行に点数を付けて、最高点の番号を返します。表に文ベクトルを入れれば、"
        "文字の一致ではなく意味で探す検索になります。",
    },
    also_right="""
def best_match(query, table):
    return (table @ query / np.linalg.norm(table, axis=1)).argmax()""",
    mistakes=[
        Mistake(
            "dot_product_only",
            lambda query, table: np.argmax(table @ query),
            {
                "en": "You ranked by the dot product, so a long row wins even when it points "
                "elsewhere. Use the cosine.",
                "ja": "内積で比べているため、向きがずれていても長いベクトルが選ばれてしまいます。"
                "コサイン類似度で比べましょう。",
            },
        ),
        Mistake(
            "nearest_tip",
            lambda query, table: np.argmin(norm(table - query, axis=1)),
            {
                "en": "You found the row at the smallest distance. The question is about direction.",
                "ja": "距離がいちばん近い行を選んでいます。ここで比べるのは向きです。",
            },
        ),
        Mistake(
            "smallest_cosine",
            lambda query, table: np.argmin(cosine_similarity(query, table)),
            {
                "en": "That row is the least alike. Unlike a distance, a larger cosine means closer.",
                "ja": "いちばん似ていない行を選んでいます。距離とは逆に、コサイン類似度は大きいほど似ています。",
            },
        ),
        Mistake(
            "row_for_index",
            lambda query, table: table[np.argmax(cosine_similarity(query, table))],
            {
                "en": "That is the right row. Return its number, not the row itself.",
                "ja": "選んだ行は合っています。行そのものではなく、その番号を返しましょう。",
            },
        ),
        Mistake(
            "score_for_index",
            lambda query, table: np.max(cosine_similarity(query, table)),
            {
                "en": "That is the best cosine itself. Return its row number, with `np.argmax`.",
                "ja": "コサイン類似度の最大値そのものを返しています。`np.argmax` で、その行の番号を返しましょう。",
            },
        ),
    ],
)

EXERCISES = [DISTANCE, SHADOWS, RULE, COSINE, BRACKETS, SEARCH]
