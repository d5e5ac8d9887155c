"""Lesson 11: your own data."""

import numpy as np

from ...arrays import Floats
from ...maths import cosine_similarity
from ..model import Arguments, Exercise, Mistake

TWO_MODELS = Exercise(
    id="11.1",
    kind="predict",
    title={"en": "Two files, two models", "ja": "2つのファイル、2つのモデル"},
    prompt={
        "en": """
You have two files of vectors, made by two good models that were trained separately. Both models give
768 components, and one sentence appears in both files. What does the cosine of its two vectors tell you?

- (a) It will be close to 1, because the sentence is the same.
- (b) It shows how far the two models agree about the sentence.
- (c) Nothing: it can be near 0 even if the models agree about every pair of sentences.
- (d) It cannot be computed, so NumPy will stop with an error.""",
        "ja": """
別々に学習した高性能なモデルが2つあり、それぞれで作ったベクトルのファイルが手元にあります。どちらのモデルも成分は 768 個で、両方のファイルに同じ文が1つ入っています。この文の2本のベクトルのコサイン類似度から、何が分かるでしょうか。

- (a) 同じ文なので、1 に近い値になる
- (b) その文について、2つのモデルの見方がどれだけ一致しているかが分かる
- (c) 何も分からない。文どうしの類似度が2つのモデルですべて同じでも、この値は 0 に近くなることがある
- (d) 計算できないので、NumPy がエラーで止まる""",
    },
    starter="answer = ...",
    choices=("a", "b", "c", "d"),
    hints=[
        {
            "en": "Must component 0 of one model stand for the same thing as component 0 of the other?",
            "ja": "一方のモデルの成分 0 は、もう一方のモデルの成分 0 と同じことを表しているでしょうか。",
        },
        {
            "en": "Recall the shuffle of lesson 08. Let the second model be the first with its components shuffled.",
            "ja": "レッスン 08 のシャッフルを思い出しましょう。1つ目のモデルの成分をシャッフルしたものを、2つ目のモデルだと考えてみてください。",
        },
    ],
    solution='answer = "c"',
    explanation={
        "en": "Shuffle a model's components, and you have a second model with exactly the same cosine for "
        "every pair of sentences. Yet a cosine between the two models multiplies components that have "
        "nothing to do with each other. NumPy cannot know that, so keep each model's vectors in a file of their own.",
        "ja": "あるモデルの成分をシャッフルすると、どの文の組についても類似度がまったく同じ、別のモデルができます。"
        "ところが、この2つのモデルをまたいで類似度を求めると、互いに無関係な成分どうしを掛けることになります。"
        "NumPy はそれに気づけません。ベクトルは、モデルごとに別のファイルに分けておきましょう。",
    },
    also_right="""
first = vv.course_vectors(vv.course_corpus().japanese[:9], "multilingual-bert")
second = first[:, np.random.default_rng(0).permutation(768)]
models_agree = np.allclose(vv.cosine_similarity(first), vv.cosine_similarity(second))
answer = "c" if models_agree and abs(vv.cosine_similarity(first[0], second[0])) < 0.1 else "a"
""",
    mistakes=[
        Mistake(
            "one_vector_per_sentence",
            "a",
            {
                "en": "A sentence has no vector of its own. Each model makes up its own components while it is trained.",
                "ja": "文に固有のベクトルがあるわけではありません。成分の使い方は、モデルごとに学習の中で決まります。",
            },
        ),
        Mistake(
            "components_shared",
            "b",
            {
                "en": "That would need each component to mean the same in both models. Does anything make it so?",
                "ja": "そう言えるのは、各成分の意味が2つのモデルで同じ場合だけです。そうなる保証はあるでしょうか。",
            },
        ),
        Mistake(
            "numpy_will_notice",
            "d",
            {
                "en": "Both vectors have 768 components, so NumPy gives a number without complaint. That is the danger.",
                "ja": "どちらも成分は 768 個なので、NumPy は何も言わずに値を返します。そこが危ないところです。",
            },
        ),
    ],
)


def tables(rng: np.random.Generator) -> list[Arguments]:
    shapes = [(3, 3), (4, 2), (2, 5), (6, 6)]
    return [(np.array([[3.0, 4.0], [0.0, 2.0]]),)] + [
        (rng.uniform(-5, 5, shape).round(1),) for shape in shapes
    ]


UNIT_ROWS = Exercise(
    id="11.2",
    kind="bug",
    title={"en": "Cosines that shrink", "ja": "縮んでいく類似度"},
    prompt={
        "en": """
This function should do the work of `unit_vectors`: give every row length 1. It is right for a table of
one row. But the longer the file, the smaller all the dot products become, even a row's with itself.
Mend it.""",
        "ja": "この関数は、`unit_vectors` と同じように、すべての行の長さを 1 にするはずのものです。1行だけの表なら正しく動きます。ところが、ファイルが長くなるほど内積が小さくなり、自分自身との内積さえ 1 になりません。直してください。",
    },
    starter="def unit_rows(table):\n    lengths = np.linalg.norm(table)\n    return table / lengths",
    cases=tables,
    hints=[
        {
            "en": "Print `lengths`. How many lengths should there be?",
            "ja": "`lengths` を表示してみましょう。長さの値は、何個必要でしょうか。",
        },
        {
            "en": "`np.linalg.norm` takes `axis` and `keepdims`, just as the sum did in lesson 02.",
            "ja": "`np.linalg.norm` にも、レッスン 02 の合計と同じように `axis` と `keepdims` を指定できます。",
        },
    ],
    solution="""
def unit_rows(table):
    lengths = np.linalg.norm(table, axis=1, keepdims=True)
    return table / lengths""",
    explanation={
        "en": "Without `axis`, NumPy treats the whole table as one long vector. `axis=1` gives one length for "
        "each row, and `keepdims=True` stands them in a column, so that each divides its own row.",
        "ja": "`axis` を指定しないと、表全体が1本の長いベクトルとして扱われます。`axis=1` で行ごとの長さを求め、"
        "`keepdims=True` でそれを縦に並べると、各行がそれぞれの長さで割られます。",
    },
    also_right="def unit_rows(table):\n    return [row / (row @ row) ** 0.5 for row in table]",
    mistakes=[
        Mistake(
            "one_length_for_all",
            lambda table: table / np.linalg.norm(table),
            {
                "en": "You divided by one length for the whole table. Each row needs its own.",
                "ja": "表全体で1つの長さを使って割っています。長さは、行ごとに必要です。",
            },
        ),
        Mistake(
            "unit_columns",
            lambda table: table / np.linalg.norm(table, axis=0),
            {
                "en": "Now each column has length 1. A vector is a row, so measure along `axis=1`.",
                "ja": "各列の長さが 1 になっています。ベクトルは行なので、`axis=1` で測りましょう。",
            },
        ),
        Mistake(
            "lengths_lie_flat",
            lambda table: table / np.linalg.norm(table, axis=1),
            {
                "en": "The lengths are right, but they lie in a row, so each divides a column. Add `keepdims=True`.",
                "ja": "長さは正しいのですが、横に並んでいるため、行ではなく列を割っています。`keepdims=True` を付けましょう。",
            },
        ),
        Mistake(
            "squared_length",
            lambda table: table / (table**2).sum(axis=1, keepdims=True),
            {
                "en": "You divided by the sum of the squares. The length is its square root.",
                "ja": "2乗の合計で割っています。長さは、その平方根です。",
            },
        ),
    ],
    without=["unit_vectors"],
)

MEMORY = Exercise(
    id="11.3",
    kind="by_hand",
    title={"en": "Why stop at 2000 rows?", "ja": "なぜ 2000 行までなのか"},
    prompt={
        "en": """
Each cosine takes 8 bytes of memory, and a megabyte (MB) is a million bytes. How many megabytes does the
whole table `unit @ unit.T` take for 2000 rows? And for 100000 rows?""",
        "ja": "コサイン類似度は、1個につき 8 バイトのメモリーを使います。1 メガバイト（MB）は百万バイトです。表 `unit @ unit.T` の全体は、2000 行のとき何 MB になるでしょうか。100000 行ならどうでしょうか。",
    },
    starter="megabytes = [..., ...]",
    hints=[
        {
            "en": "The table has one row and one column for each row of the file.",
            "ja": "この表は、行の数も列の数も、ファイルの行数と同じです。",
        },
        {
            "en": r"The first table takes $2000 \times 2000 \times 8$ bytes. Divide by a million.",
            "ja": r"1つ目の表は $2000 \times 2000 \times 8$ バイトです。これを百万で割ります。",
        },
    ],
    solution="megabytes = [2000 * 2000 * 8 / 1000000, 100000 * 100000 * 8 / 1000000]",
    explanation={
        "en": "That is 32 MB, and 80000 MB, which is far more than a laptop has. With 50 times the rows, the table "
        "is 2500 times as large. The neighbours of one row need only one row of it, so they are cheap for any file.",
        "ja": "32 MB と 80000 MB で、後者はノートパソコンのメモリーをはるかに超えます。行数が 50 倍になると、表は 2500 倍になるのです。"
        "一方、1つの行の近傍を探すだけなら、この表の1行分で足りるので、長いファイルでも困りません。",
    },
    also_right="megabytes = [np.broadcast_to(0.0, (n, n)).nbytes / 1e6 for n in (2000, 100000)]",
    mistakes=[
        Mistake(
            "grows_in_step",
            [32, 1600],
            {
                "en": "The first is right. But 50 times the rows also means 50 times the columns.",
                "ja": "1つ目は合っています。ただし、行が 50 倍になれば、列も 50 倍になります。",
            },
        ),
        Mistake(
            "one_row_only",
            [0.016, 0.8],
            {
                "en": "That is one row of the table. It has as many rows as columns.",
                "ja": "それは表の1行分です。この表には、列と同じ数の行があります。",
            },
        ),
        Mistake(
            "one_byte_each",
            [4, 10000],
            {
                "en": "That counts the cosines, in millions. Each takes 8 bytes.",
                "ja": "それは類似度の個数（百万個単位）です。1個につき 8 バイトかかります。",
            },
        ),
        Mistake(
            "half_the_table",
            [16, 40000],
            {
                "en": "You counted each pair once, but the whole table holds each twice.",
                "ja": "各組を1回ずつ数えていますが、表の全体には同じ組が2回ずつ入っています。",
            },
        ),
        Mistake(
            "bytes_for_megabytes",
            [32e6, 8e10],
            {
                "en": "Those are bytes. Divide by a million.",
                "ja": "単位がバイトのままです。百万で割りましょう。",
            },
        ),
    ],
)


def unit_tables_and_limits(rng: np.random.Generator) -> list[Arguments]:
    cases: list[Arguments] = [(np.array([[1, 0], [0.8, 0.6], [-1, 0]]), 0.7)]
    for count, limit in [(4, 0.5), (6, 0.9), (9, 0.3), (20, 0.7)]:
        rows = rng.normal(size=(count, 3))
        cases.append((rows / np.linalg.norm(rows, axis=1, keepdims=True), limit))
    return cases


def _above(unit: Floats, limit: float) -> Floats:
    return (cosine_similarity(unit) > limit).astype(float)


TWINS = Exercise(
    id="11.4",
    kind="function",
    title={"en": "The most common answer", "ja": "いちばん多い回答"},
    prompt={
        "en": """
In a survey, you want to know which answers many people gave, in whatever words. Write
`count_twins(unit, limit)`. The rows of `unit` have length 1, and `limit` is below 1. For each row, return how many
**other** rows have a cosine with it above `limit`. A comparison such as `table > limit` gives a table of
`True` and `False`, and a sum counts each `True` as 1.""",
        "ja": "アンケートでは、言い回しの違いは気にせず、どんな内容の回答が多かったのかを知りたくなります。関数 `count_twins(unit, limit)` を書いてください。`unit` の各行の長さは 1 で、`limit` は 1 より小さい数です。それぞれの行について、コサイン類似度が `limit` を超える**ほかの**行の個数を返します。`table > limit` のように比べると `True` と `False` の表ができ、合計をとると `True` が 1 として数えられます。",
    },
    starter="def count_twins(unit, limit):\n    return ...",
    cases=unit_tables_and_limits,
    hints=[
        {
            "en": "Start from the table `unit @ unit.T`. You want one count for each of its rows.",
            "ja": "表 `unit @ unit.T` から始めます。その各行について、個数を1つずつ求めます。",
        },
        {
            "en": "Compare the table with `limit`, and sum along `axis=1`. Which entry of each row should not count?",
            "ja": "表を `limit` と比べて、`axis=1` で合計します。各行の中で、数えてはいけないものはどれでしょうか。",
        },
    ],
    solution="""
def count_twins(unit, limit):
    is_close = unit @ unit.T > limit
    return is_close.sum(axis=1) - 1""",
    explanation={
        "en": "Every row has cosine 1 with itself, so we take 1 from each count. Try `count_twins(part, 0.7)`: "
        "a large count marks a common answer, and 0 an answer that nobody else gave.",
        "ja": "どの行も自分自身との類似度は 1 なので、個数から 1 を引きます。`count_twins(part, 0.7)` を試してみましょう。"
        "個数が大きい行はよくある回答、0 の行はほかに誰も書かなかった回答です。",
    },
    also_right="""
def count_twins(unit, limit):
    return [sum(a @ b > limit for b in np.delete(unit, i, axis=0)) for i, a in enumerate(unit)]""",
    mistakes=[
        Mistake(
            "counted_itself",
            lambda unit, limit: _above(unit, limit).sum(axis=1),
            {
                "en": "Every count is 1 too large: each row has counted itself.",
                "ja": "どの個数も 1 だけ多くなっています。自分自身を数えていませんか。",
            },
        ),
        Mistake(
            "counted_the_far_ones",
            lambda unit, limit: (1 - _above(unit, limit)).sum(axis=1),
            {
                "en": "You counted the rows below the limit. Similar rows have a large cosine.",
                "ja": "`limit` を下回る行を数えています。似ている行ほど、類似度は大きくなります。",
            },
        ),
        Mistake(
            "one_count_for_all",
            lambda unit, limit: _above(unit, limit).sum() - 1,
            {
                "en": "You summed the whole table. Use `axis=1` to get one count for each row.",
                "ja": "表全体を合計しています。`axis=1` を付けて、行ごとに数えましょう。",
            },
        ),
        Mistake(
            "components_compared",
            lambda unit, limit: (unit.T @ unit > limit).sum(axis=1) - 1,
            {
                "en": "`unit.T @ unit` pairs column with column. For rows, the `.T` goes on the second table.",
                "ja": "`unit.T @ unit` は、列と列の内積です。行どうしなら、`.T` は後ろの表に付けます。",
            },
        ),
    ],
)

CHANCE = Exercise(
    id="11.5",
    kind="by_hand",
    title={"en": "A mark too good to mean much", "ja": "よすぎる成績"},
    prompt={
        "en": """
A picture of 7 held-out rows keeps 0.86 of each row's 5 nearest neighbours. That sounds excellent. But
suppose that a picture chose each row's 5 neighbours blindly from the other rows. What share would it keep
on average? And what would it keep with 101 held-out rows? Give two decimals.""",
        "ja": "7 行だけの評価用データで図を採点したら、近傍 5 個の保持率が 0.86 でした。すばらしい成績に見えます。では、各行の近傍 5 個を、ほかの行からでたらめに選ぶ図なら、保持率は平均でいくつになるでしょうか。評価用データが 101 行の場合はどうでしょうか。小数第2位まで答えてください。",
    },
    starter="by_luck = [..., ...]",
    decimals=2,
    hints=[
        {
            "en": "Take one row. How many other rows are there, and how many of them are its true neighbours?",
            "ja": "1つの行に注目します。ほかの行はいくつあり、そのうち本当の近傍はいくつでしょうか。",
        },
        {
            "en": "With 7 rows, each blind pick is one of 6 others, and 5 of those are true neighbours.",
            "ja": "7 行の場合、でたらめに選ぶ相手は 6 行のうちのどれかで、そのうち 5 行が本当の近傍です。",
        },
    ],
    solution="by_luck = [5 / 6, 5 / 100]",
    explanation={
        "en": "Luck alone keeps 0.83 with 7 rows, so 0.86 is no evidence at all. With 101 rows luck keeps 0.05, "
        "and the same mark would be remarkable. Always give a mark together with chance.",
        "ja": "7 行では偶然でも 0.83 になるので、0.86 は何の証拠にもなりません。101 行なら偶然の水準は 0.05 ですから、"
        "同じ成績でも立派なものです。成績には、必ず偶然の水準を添えましょう。",
    },
    also_right="""
rng = np.random.default_rng(0)
by_luck = [(rng.random((20000, n - 1)).argsort()[:, :5] < 5).mean() for n in (7, 101)]""",
    mistakes=[
        Mistake(
            "own_row_counted",
            [5 / 7, 5 / 101],
            {
                "en": "A row cannot be its own neighbour, so there is one row fewer to choose from.",
                "ja": "自分自身は近傍になれないので、選ぶ相手は1行少なくなります。",
            },
        ),
        Mistake(
            "one_true_neighbour",
            [1 / 6, 1 / 100],
            {
                "en": "That is the chance of picking one particular row. Any of the 5 true neighbours counts.",
                "ja": "それは、特定の1行を選ぶ確率です。本当の近傍 5 個のどれを選んでも当たりになります。",
            },
        ),
    ],
)

EXERCISES = [TWO_MODELS, UNIT_ROWS, MEMORY, TWINS, CHANCE]
