"""Lesson 10: softmax meets vectors."""

import numpy as np

from ...arrays import Floats
from ...maths import softmax
from ..model import Arguments, Exercise, Mistake


def notes_and_topics(rng: np.random.Generator) -> list[Arguments]:
    cases: list[Arguments] = [(np.array([3.0, 4.0]), np.array([[0.0, 2.0], [4.0, 0.0]]), 0.5)]
    for count, size, temperature in [(3, 4, 0.5), (4, 3, 0.2), (5, 5, 2.0), (12, 8, 0.3)]:
        rows = rng.uniform(-2, 2, (count + 1, size)).round(1)
        cases.append((rows[0], rows[1:], temperature))
    return cases


def padded_heads(rng: np.random.Generator) -> list[Arguments]:
    def table(rows: int, columns: int) -> Floats:
        return rng.uniform(-2, 2, (rows, columns)).round(1)

    sizes = [(3, 5, 1, 2), (4, 9, 2, 3), (5, 3, 4, 2), (6, 16, 3, 4), (7, 2, 5, 7)]
    return [(table(n, d), table(n, d), table(n, width), count) for n, d, width, count in sizes]


def _attend(Q: Floats, K: Floats, V: Floats, count: int, divisor: float, axis: int = 1) -> Floats:
    return softmax(Q @ K[:count].T / divisor, axis=axis) @ V[:count]


RATIO = Exercise(
    id="10.1",
    kind="by_hand",
    title={"en": "How many times as likely?", "ja": "確率は何倍か"},
    prompt={
        "en": r"""
A note has cosine 0.45 with sport and 0.30 with music. At $T = 0.05$, how many times as likely is
sport as music? Give one decimal, using $e \approx 2.718$, or an expression with `np.exp`.""",
        "ja": r"あるメッセージのコサイン類似度が、スポーツとは 0.45、音楽とは 0.30 でした。$T = 0.05$ のとき、スポーツの確率は音楽の確率の何倍でしょうか。$e \approx 2.718$ として小数第1位まで求めるか、`np.exp` を使った式で答えてください。",
    },
    starter="ratio = ...",
    decimals=1,
    hints=[
        {
            "en": "You do not need the other topics. How many times does $T$ fit into the lead?",
            "ja": "ほかの話題の値はいりません。リードは $T$ の何個分でしょうか。",
        },
        {
            "en": "The lead is 0.15, which is three times $T$. Each of the three multiplies the ratio by $e$.",
            "ja": "リードは 0.15 で、$T$ の3個分です。1個分ごとに、比は $e$ 倍になります。",
        },
    ],
    solution="ratio = np.exp((0.45 - 0.30) / 0.05)",
    explanation={
        "en": r"The ratio is $e^{0.15 / 0.05} = e^3 \approx 20.1$. At $T = 1$, the same lead would give only 1.16.",
        "ja": r"比は $e^{0.15 / 0.05} = e^3 \approx 20.1$ です。$T = 1$ なら、同じリードでも 1.16 倍にしかなりません。",
    },
    also_right="p = vv.softmax([0.45, 0.30, -0.2], temperature=0.05)\nratio = p[0] / p[1]",
    mistakes=[
        Mistake(
            "temperature_ignored",
            np.exp(0.15),
            {
                "en": "That is the ratio at T = 1. Divide the lead by T before taking the exponential.",
                "ja": "それは T = 1 のときの比です。指数関数に入れる前に、リードを T で割りましょう。",
            },
        ),
        Mistake(
            "times_temperature",
            np.exp(0.15 * 0.05),
            {
                "en": "You multiplied the lead by T. Divide by it: a low temperature widens the gaps.",
                "ja": "リードに T を掛けています。低い温度は差を広げるものなので、T で割りましょう。",
            },
        ),
        Mistake(
            "exponent_only",
            3.0,
            {
                "en": "That is the exponent. The ratio is e to that power.",
                "ja": "それは指数の値です。比を求めるには、その値を指数関数に入れます。",
            },
        ),
        Mistake(
            "e_rounded_early",
            2.7**3,
            {
                "en": "The method is right, but 2.7 is too rough for e: the error grows with each multiplication. Use 2.718.",
                "ja": "考え方は合っていますが、e を 2.7 とすると、掛けるたびに誤差が大きくなります。2.718 を使いましょう。",
            },
        ),
        Mistake(
            "e_multiplied",
            3 * np.e,
            {
                "en": "That is e times 3. Each lead of T multiplies by e again, so you need e × e × e.",
                "ja": "それは e の3倍です。T だけリードするごとに e 倍になるので、e × e × e を計算します。",
            },
        ),
        Mistake(
            "cosines_divided",
            1.5,
            {
                "en": "You divided one cosine by the other. Softmax looks at their difference.",
                "ja": "コサイン類似度どうしを割っています。ソフトマックスが見るのは、その差です。",
            },
        ),
    ],
)

LONGEST_WINS = Exercise(
    id="10.2",
    kind="bug",
    title={"en": "The longest vector wins", "ja": "長いベクトルが勝ってしまう"},
    prompt={
        "en": """
`note` is a vector, and `topics` has one vector in each row. This function should give the topics'
probabilities at the temperature `T`. But make one topic's vector 10 times as long, and its
probability changes, although its direction is the same. Find out why, and mend it.""",
        "ja": "`note` はメッセージのベクトルで、`topics` には話題のベクトルが1行に1本ずつ入っています。次の関数は、温度 `T` での各話題の確率を返すはずです。ところが、ある話題のベクトルを 10 倍の長さにすると、向きは同じなのに確率が変わってしまいます。原因を見つけて直してください。",
    },
    starter="""
def probabilities(note, topics, T):
    cosines = topics @ note
    return vv.softmax(cosines, temperature=T)""",
    cases=notes_and_topics,
    picture="bars",
    hints=[
        {
            "en": "The name says `cosines`. What does `@` really give?",
            "ja": "変数の名前は `cosines` ですが、`@` で実際に求まるのは何でしょうか。",
        },
        {
            "en": "A cosine is a dot product divided by both lengths. See how `search` in section 1 gets its cosines.",
            "ja": "コサイン類似度は、内積を両方の長さで割ったものです。第1節の `search` では、どう求めていたでしょうか。",
        },
    ],
    solution="""
def probabilities(note, topics, T):
    cosines = vv.cosine_similarity(note, topics)
    return vv.softmax(cosines, temperature=T)""",
    explanation={
        "en": "A dot product grows with the length of either vector, and is a cosine only when both are "
        "unit vectors. Softmax cannot warn you: it turns any scores into respectable probabilities.",
        "ja": "内積は、どちらのベクトルが長くなっても大きくなります。コサイン類似度と一致するのは、単位ベクトルどうしのときです。"
        "ソフトマックスはどんなスコアももっともらしい確率に直すので、結果を見ただけでは誤りに気づけません。",
    },
    also_right="""
def probabilities(note, topics, T):
    weights = [np.exp(row @ note / np.sqrt((row @ row) * (note @ note)) / T) for row in topics]
    return np.array(weights) / sum(weights)""",
    mistakes=[
        Mistake(
            "topic_lengths_kept",
            lambda note, topics, T: softmax(topics @ note / np.linalg.norm(note) / T),
            {
                "en": "You divided by the note's length. Divide by each topic's length too.",
                "ja": "メッセージの長さでしか割っていません。それぞれの話題の長さでも割りましょう。",
            },
        ),
        Mistake(
            "note_length_kept",
            lambda note, topics, T: softmax(topics @ note / np.linalg.norm(topics, axis=1) / T),
            {
                "en": "You divided by the topics' lengths. Divide by the note's length too, or it acts as a second temperature.",
                "ja": "話題の長さでしか割っていません。メッセージの長さでも割らないと、それがもう1つの温度のように働きます。",
            },
        ),
        Mistake(
            "one_length_for_all",
            lambda note, topics, T: softmax(
                topics @ note / np.linalg.norm(topics) / np.linalg.norm(note) / T
            ),
            {
                "en": "`np.linalg.norm(topics)` is one number for the whole table. Add `axis=1` to get each row's length.",
                "ja": "`np.linalg.norm(topics)` は、表全体で1つの数になります。`axis=1` を付けて、行ごとの長さを求めましょう。",
            },
        ),
    ],
)

ACCURACY = Exercise(
    id="10.3",
    kind="predict",
    title={"en": "A colder exam", "ja": "温度を下げて試験をすると"},
    prompt={
        "en": """
Before you run the exam, predict what happens when we lower $T$ from 1 to 0.01.

- (a) Accuracy and confidence both rise.
- (b) Accuracy stays the same, and confidence rises.
- (c) Accuracy stays the same, and confidence falls.
- (d) Both stay the same.""",
        "ja": """
試験の前に予想しましょう。$T$ を 1 から 0.01 に下げると、どうなるでしょうか。

- (a) 正解率も確信度も上がる。
- (b) 正解率は変わらず、確信度は上がる。
- (c) 正解率は変わらず、確信度は下がる。
- (d) どちらも変わらない。""",
    },
    starter="answer = ...",
    choices=("a", "b", "c", "d"),
    hints=[
        {
            "en": "Accuracy depends only on which topic comes first. Can $T$ change that?",
            "ja": "正解率は、どの話題が1位になるかだけで決まります。$T$ で1位は変わるでしょうか。",
        },
        {
            "en": "In the table of section 2, compare the two rows: the order, and the winner's share.",
            "ja": "第2節の表の2つの行で、順位と、1位の確率を比べてみましょう。",
        },
    ],
    solution='answer = "b"',
    explanation={
        "en": "Dividing by a positive number keeps the order, and so does softmax. The same topic wins, "
        "right or wrong, and wider gaps give it a larger share.",
        "ja": "正の数で割っても、ソフトマックスをかけても、順位は変わりません。正解でも不正解でも"
        "同じ話題が1位のままで、差が広がった分だけ、その確率が大きくなります。",
    },
    also_right="""
cosines = np.random.default_rng(0).uniform(-1, 1, (500, 12))
warm, cold = vv.softmax(cosines), vv.softmax(cosines, temperature=0.01)
same_answers = (warm.argmax(axis=1) == cold.argmax(axis=1)).all()
answer = "dbc"[int(np.sign(cold.max(axis=1) - warm.max(axis=1)).min())] if same_answers else "a" """,
    mistakes=[
        Mistake(
            "bolder_is_better",
            "a",
            {
                "en": "To gain accuracy, some answer must change. Can a topic overtake another when both are divided by T?",
                "ja": "正解率が上がるには、答えが変わる必要があります。同じ T で割って、順位が入れ替わるでしょうか。",
            },
        ),
        Mistake(
            "cold_is_flat",
            "c",
            {
                "en": "Dividing by a small number makes the gaps wider, not narrower.",
                "ja": "小さな数で割ると、差は縮まるのではなく、広がります。",
            },
        ),
        Mistake(
            "scaling_like_shifting",
            "d",
            {
                "en": "Adding the same number to all scores changes nothing. Dividing them does change the gaps.",
                "ja": "すべての値に同じ数を足しても何も変わりませんが、同じ数で割ると、差が変わります。",
            },
        ),
    ],
)

_SCORES = np.array([0.0, 2.0, 2.0])
_VALUES = np.array([[4, 0], [0, 4], [-1, -1]])
BY_HAND = Exercise(
    id="10.4",
    kind="by_hand",
    title={"en": "Another query", "ja": "別のクエリ"},
    prompt={
        "en": r"""
Keep the keys and the values of the table, and follow the four steps for the query $(0, 0, 2, 1)$.
Keep three decimals in the weights, and give the output to two. You may use $e \approx 2.718$.""",
        "ja": r"表のキーとバリューはそのままで、クエリが $(0, 0, 2, 1)$ のときの出力を、4つの手順で小数第2位まで求めてください。途中の重みは、小数第3位まで残します。$e \approx 2.718$ を使ってかまいません。",
    },
    starter="blend = [..., ...]",
    decimals=2,
    hints=[
        {
            "en": "The three dot products are 0, 2 and 2. Remember step 2 before you take the softmax.",
            "ja": "3つの内積は 0、2、2 です。ソフトマックスの前に、手順 2 を忘れないようにしましょう。",
        },
        {
            "en": "The weights are 0.155, 0.422 and 0.422. Multiply each token's value by its weight, and add.",
            "ja": "重みは 0.155、0.422、0.422 です。各トークンのバリューに重みを掛けて、足しましょう。",
        },
    ],
    solution="""
cat, fish, ate = np.exp([0, 1, 1]) / np.exp([0, 1, 1]).sum()
blend = [4 * cat - ate, 4 * fish - ate]""",
    explanation={
        "en": "The scores (0, 2, 2) are halved to (0, 1, 1). Their softmax blends the values into "
        "(0.20, 1.27). The cat's score is 0, and it still gets a share.",
        "ja": "スコア (0, 2, 2) を半分にすると (0, 1, 1) です。そのソフトマックスでバリューを混ぜると、"
        "(0.20, 1.27) になります。スコアが 0 の「猫」にも、取り分があります。",
    },
    also_right="""
keys = np.array([[1, 1, 0, 0], [1, 0, 1, 0], [0, 0, 0, 2]])
blend = vv.softmax(keys @ [0, 0, 2, 1], temperature=2) @ [[4, 0], [0, 4], [-1, -1]]""",
    mistakes=[
        Mistake(
            "not_scaled",
            softmax(_SCORES) @ _VALUES,
            {
                "en": "You skipped step 2. Divide the scores by √d before the softmax.",
                "ja": "手順 2 が抜けています。ソフトマックスの前に、スコアを √d で割りましょう。",
            },
        ),
        Mistake(
            "divided_by_d",
            softmax(_SCORES / 4) @ _VALUES,
            {
                "en": "You divided the scores by d, which is 4. Divide by its square root.",
                "ja": "スコアを d（つまり 4）で割っています。d ではなく、その平方根で割りましょう。",
            },
        ),
        Mistake(
            "no_softmax",
            _SCORES / 2 @ _VALUES,
            {
                "en": "You blended with the scores themselves. Turn them into weights with softmax first.",
                "ja": "スコアをそのまま使って混ぜています。先にソフトマックスで重みに直しましょう。",
            },
        ),
        Mistake(
            "weights_for_output",
            softmax(_SCORES / 2),
            {
                "en": "These are the weights. Step 4 is left: use them to blend the values.",
                "ja": "それは重みです。手順 4 で、その重みを使ってバリューを混ぜましょう。",
            },
        ),
    ],
)

FUNCTION = Exercise(
    id="10.5",
    kind="function",
    title={"en": "Attention with padding", "ja": "パディングがあるときのアテンション"},
    prompt={
        "en": """
Short sentences are often filled up with meaningless tokens, called *padding*, which nobody should
attend to. Write `attention(Q, K, V, count)`. It returns an output for every row of `Q`, using only
the first `count` keys and values. The keys may have any number of components. You may use
`vv.softmax` and `np.sqrt`.""",
        "ja": "短い文の末尾には、長さをそろえるために「パディング」という意味のないトークンを足すことがあります。そこから情報を取り込んではいけません。最初の `count` 個のキーとバリューだけを使って、`Q` のすべての行の出力を返す関数 `attention(Q, K, V, count)` を書いてください。キーの成分が何個でも動くようにしましょう。`vv.softmax` と `np.sqrt` を使ってかまいません。",
    },
    starter="def attention(Q, K, V, count):\n    return ...",
    cases=padded_heads,
    hints=[
        {
            "en": "Begin by cutting the padding off both `K` and `V`, or their sizes will not fit. `K[:count]` keeps the first `count` rows.",
            "ja": "まず、`K` と `V` の両方からパディングを切り落とします（片方だけでは、大きさが合いません）。`K[:count]` で、最初の `count` 行が残ります。",
        },
        {
            "en": "Then follow the four steps. $d$ is the number of columns of `K`, which is `K.shape[1]`.",
            "ja": "あとは4つの手順のとおりです。$d$ は `K` の列の数で、`K.shape[1]` で求められます。",
        },
    ],
    solution="""
def attention(Q, K, V, count):
    scores = Q @ K[:count].T
    weights = vv.softmax(scores / np.sqrt(K.shape[1]), axis=1)
    return weights @ V[:count]""",
    explanation={
        "en": "The padding must go before the softmax, so that the real tokens share the whole weight. "
        "Real models do this by giving it a hugely negative score, whose exponential is as good as 0.",
        "ja": "本物のトークンだけで重みを分け合うように、パディングはソフトマックスの前に除きます。"
        "実際のモデルでは、パディングのスコアを非常に大きな負の数にして、指数関数の値をほぼ 0 にしています。",
    },
    also_right="""
def attention(Q, K, V, count):
    scores = np.where(np.arange(len(K)) < count, np.inner(Q, K), -np.inf)
    return vv.softmax(scores, temperature=len(Q[0]) ** 0.5) @ V""",
    mistakes=[
        Mistake(
            "padding_attended",
            lambda Q, K, V, count: _attend(Q, K, V, len(K), K.shape[1] ** 0.5),
            {
                "en": "The padding gets weight too. Use only the first `count` rows of `K` and `V`.",
                "ja": "パディングにも重みが付いています。`K` と `V` は、最初の `count` 行だけを使いましょう。",
            },
        ),
        Mistake(
            "cut_after_softmax",
            lambda Q, K, V, count: softmax(Q @ K.T / K.shape[1] ** 0.5)[:, :count] @ V[:count],
            {
                "en": "You cut the padding after the softmax, so the weights add up to less than 1. Cut it before.",
                "ja": "ソフトマックスのあとで切り落としたので、重みの合計が 1 に足りません。先に切り落としましょう。",
            },
        ),
        Mistake(
            "queries_cut",
            lambda Q, K, V, count: _attend(Q[:count], K, V, count, K.shape[1] ** 0.5),
            {
                "en": "You cut `Q` as well. Return an output for every query.",
                "ja": "`Q` まで切り落としています。すべてのクエリの出力を返しましょう。",
            },
        ),
        Mistake(
            "not_scaled",
            lambda Q, K, V, count: _attend(Q, K, V, count, 1),
            {
                "en": "Step 2 is missing. Divide the scores by √d before the softmax.",
                "ja": "手順 2 が抜けています。ソフトマックスの前に、スコアを √d で割りましょう。",
            },
        ),
        Mistake(
            "always_two",
            lambda Q, K, V, count: _attend(Q, K, V, count, 2),
            {
                "en": "Dividing by 2 is right only for keys with 4 components. Get d from the shape of `K`.",
                "ja": "2 で割ってよいのは、キーの成分が4個のときだけです。d は `K` の形から求めましょう。",
            },
        ),
        Mistake(
            "tokens_for_d",
            lambda Q, K, V, count: _attend(Q, K, V, count, len(K) ** 0.5),
            {
                "en": "`len(K)` counts the tokens. d is the number of components, `K.shape[1]`.",
                "ja": "`len(K)` はトークンの個数です。d は成分の個数で、`K.shape[1]` です。",
            },
        ),
        Mistake(
            "wrong_axis",
            lambda Q, K, V, count: _attend(Q, K, V, count, K.shape[1] ** 0.5, axis=0),
            {
                "en": "Your weights add up to 1 down the columns. Each query's row should: use `axis=1`.",
                "ja": "重みの合計が、列ごとに 1 になっています。クエリの行ごとに 1 になるよう、`axis=1` にしましょう。",
            },
        ),
    ],
)

SAME_VALUES = Exercise(
    id="10.6",
    kind="proof",
    title={"en": "When the weights do not matter", "ja": "重みが意味を持たないとき"},
    prompt={
        "en": r"""
Suppose that three tokens all have the same value $\boldsymbol{v}$. A query gives them the attention
weights $p_0$, $p_1$ and $p_2$.

$$\begin{aligned}
\text{output} &= p_0 \boldsymbol{v} + p_1 \boldsymbol{v} + p_2 \boldsymbol{v} && \text{step 4} \\
&= \; ?
\end{aligned}$$

What is the output, whatever the weights are?

- (a) $3 \boldsymbol{v}$
- (b) $\boldsymbol{v} / 3$
- (c) $\boldsymbol{v}$ times the largest weight
- (d) $\boldsymbol{v}$""",
        "ja": r"""
3つのトークンのバリューが、すべて同じ $\boldsymbol{v}$ だとします。あるクエリが、これらに重み $p_0$、$p_1$、$p_2$ を付けました。

$$\begin{aligned}
\text{出力} &= p_0 \boldsymbol{v} + p_1 \boldsymbol{v} + p_2 \boldsymbol{v} && \text{手順 4} \\
&= \; ?
\end{aligned}$$

どんな重みのときにも成り立つ答えは、どれでしょうか。

- (a) $3 \boldsymbol{v}$
- (b) $\boldsymbol{v} / 3$
- (c) $\boldsymbol{v}$ に最大の重みを掛けたもの
- (d) $\boldsymbol{v}$""",
    },
    starter="answer = ...",
    choices=("a", "b", "c", "d"),
    hints=[
        {
            "en": r"Every term contains $\boldsymbol{v}$. Take it outside a bracket.",
            "ja": r"どの項にも $\boldsymbol{v}$ があります。かっこの外にくくり出しましょう。",
        },
        {
            "en": "What is $p_0 + p_1 + p_2$, when the three come out of a softmax?",
            "ja": "ソフトマックスで求めた重みなら、$p_0 + p_1 + p_2$ はいくつでしょうか。",
        },
    ],
    solution='answer = "d"',
    explanation={
        "en": r"The output is $(p_0 + p_1 + p_2)\,\boldsymbol{v} = \boldsymbol{v}$. So two tables of weights "
        "can look utterly different and give the same output. The weights alone cannot explain a model's answer.",
        "ja": r"出力は $(p_0 + p_1 + p_2)\,\boldsymbol{v} = \boldsymbol{v}$ です。重みの表がまったく違って"
        "見えても、出力は同じということがあるのです。重みだけでは、モデルの答えを説明できません。",
    },
    also_right="""
v, p = np.array([2.0, -5.0]), vv.softmax(np.random.default_rng(0).normal(size=(50, 3)))
options = [3 * v, v / 3, p.max(axis=1, keepdims=True) * v, v]
answer = "abcd"[[np.allclose(p @ [v, v, v], option) for option in options].index(True)]""",
    mistakes=[
        Mistake(
            "weights_dropped",
            "a",
            {
                "en": "That would need the weights to add up to 3. What do softmax's results add up to?",
                "ja": "そうなるのは、重みの合計が 3 のときです。ソフトマックスの結果の合計はいくつでしたか。",
            },
        ),
        Mistake(
            "averaged_twice",
            "b",
            {
                "en": "The weights already do the averaging. There is no further division by 3.",
                "ja": "重みを掛けて足した時点で、もう平均になっています。さらに 3 で割ることはありません。",
            },
        ),
        Mistake(
            "winner_only",
            "c",
            {
                "en": "Attention does not keep only the winner. All three terms are added.",
                "ja": "アテンションは、1位だけを残すのではありません。3つの項をすべて足します。",
            },
        ),
    ],
)

EXERCISES = [RATIO, LONGEST_WINS, ACCURACY, BY_HAND, FUNCTION, SAME_VALUES]
