"""Lesson 01: softmax from nothing."""

import numpy as np

from ...maths import softmax
from ..misconceptions import NO_EXP, NOT_NORMALISED, RAW_DENOMINATOR, SUM_BEFORE_EXP
from ..model import Arguments, Exercise, Mistake


def score_vectors(rng: np.random.Generator) -> list[Arguments]:
    scores = [np.array([1.0, 2.0]), np.array([3.0, 0.0, -1.0]), np.array([-2.0, -2.0, -2.0])]
    scores += [rng.uniform(-5, 5, size).round(1) for size in (3, 4, 5, 8, 20)]
    return [(u,) for u in scores]


SHARES = Exercise(
    id="1.1",
    kind="predict",
    title={"en": "All scores negative", "ja": "スコアがすべて負のとき"},
    prompt={
        "en": """
A photo scores dog −1, cat −2 and bird −3, so the dog has the highest score. If we divide each
score by the total, which animal gets the largest share?

- (a) the dog
- (b) the cat
- (c) the bird

Replace `...` with a letter in quotation marks, such as `"b"`, and run the cell.""",
        "ja": """
ある写真のスコアが、犬 −1、猫 −2、鳥 −3 でした。スコアがいちばん高いのは犬です。\
それぞれを合計で割ると、値がいちばん大きくなるのはどれでしょうか。

- (a) 犬
- (b) 猫
- (c) 鳥

`...` を `"b"` のように引用符で囲んだ記号に書き換えて、セルを実行してください。""",
    },
    starter="answer = ...",
    choices=("a", "b", "c"),
    hints=[
        {
            "en": "Work out the total first. What is its sign?",
            "ja": "まず合計を求めましょう。符号はどうなりますか。",
        },
        {
            "en": "The total is −6, and a negative number divided by a negative one is positive.",
            "ja": "合計は −6 です。負の数を負の数で割ると、正の数になります。",
        },
    ],
    solution='answer = "c"',
    explanation={
        "en": "The total is −6, so the shares are 1/6, 2/6 and 3/6. Dividing by a negative number "
        "reverses the order: the animal with the lowest score gets the most.",
        "ja": "合計は −6 なので、割った結果は 1/6、2/6、3/6 です。負の数で割ると大小が逆になるため、"
        "スコアがいちばん低い動物の値が最大になります。",
    },
    also_right='scores = np.array([-1, -2, -3])\nanswer = "abc"[(scores / scores.sum()).argmax()]',
    mistakes=[
        Mistake(
            "middle_score",
            "b",
            {
                "en": "The cat's score lies between the other two, and so does its share. Divide all three scores by their total.",
                "ja": "猫のスコアは3つの真ん中なので、割った値も真ん中です。3つとも合計で割ってみましょう。",
            },
        ),
        Mistake(
            "order_assumed",
            "a",
            {
                "en": "That is what we would like to happen. But the total is negative here. "
                "Compare −1 ÷ −6 with −3 ÷ −6.",
                "ja": "そうなってほしいところですが、今回は合計が負です。"
                "(−1) ÷ (−6) と (−3) ÷ (−6) を比べてみましょう。",
            },
        ),
    ],
)

LAWS = Exercise(
    id="1.2",
    kind="by_hand",
    title={"en": "The laws of exponents", "ja": "指数法則"},
    prompt={
        "en": r"""
Use the two laws, and no calculator, to find the exponent $k$.

$$\frac{e^{5} \times e^{-2}}{e^{4}} = e^{k}$$""",
        "ja": r"""
電卓を使わずに、2つの指数法則で指数 $k$ を求めてください。

$$\frac{e^{5} \times e^{-2}}{e^{4}} = e^{k}$$""",
    },
    starter="k = ...",
    hints=[
        {
            "en": "Start with the top of the fraction. Multiplying powers adds the exponents.",
            "ja": "分子から始めましょう。累乗の掛け算は、指数の足し算です。",
        },
        {
            "en": "The top is $e^3$. Dividing by $e^4$ subtracts 4 from the exponent.",
            "ja": "分子は $e^3$ です。$e^4$ で割ると、指数から 4 を引くことになります。",
        },
    ],
    solution="k = 5 + (-2) - 4",
    explanation={
        "en": r"The product law gives $e^5 \times e^{-2} = e^3$. The quotient law then gives "
        r"$e^3 \div e^4 = e^{-1}$. So $k = -1$.",
        "ja": r"積の法則より $e^5 \times e^{-2} = e^3$、商の法則より $e^3 \div e^4 = e^{-1}$ です。"
        r"したがって $k = -1$ です。",
    },
    also_right="k = np.log(np.exp(5) * np.exp(-2) / np.exp(4))",
    mistakes=[
        Mistake(
            "exponents_multiplied",
            5 * -2 / 4,
            {
                "en": "You multiplied and divided the exponents. When powers are multiplied or "
                "divided, their exponents are added or subtracted.",
                "ja": "指数どうしを掛けたり割ったりしています。累乗の掛け算では指数を足し、"
                "割り算では指数を引きます。",
            },
        ),
        Mistake(
            "divisor_added",
            5 - 2 + 4,
            {
                "en": "You added the 4. Dividing by a power subtracts its exponent.",
                "ja": "4 を足しています。累乗で割るときは、その指数を引きます。",
            },
        ),
        Mistake(
            "minus_lost_or_unfinished",
            5 - 2,
            {
                "en": "Either you stopped at the top of the fraction, or you lost the minus sign of −2. Add 5 and −2, and then deal with the bottom.",
                "ja": "分子だけで止まっているか、−2 のマイナスが抜けています。5 と −2 を足してから、分母の分を計算しましょう。",
            },
        ),
        Mistake(
            "value_for_exponent",
            np.exp(-1),
            {
                "en": "That is the value of the whole fraction. The question asks for the exponent.",
                "ja": "それは分数全体の値です。求めるのは指数のほうです。",
            },
        ),
    ],
)

_BY_HAND = np.array([1.0, 0.0, -1.0])
BY_HAND = Exercise(
    id="1.3",
    kind="by_hand",
    title={"en": "Scores that add up to zero", "ja": "合計が 0 になるスコア"},
    prompt={
        "en": r"""
The scores $(1, 0, -1)$ could not be divided by their total. Follow the three steps on paper to find
their softmax, to three decimals. You may use $e^{1} \approx 2.718$ and $e^{-1} \approx 0.368$.""",
        "ja": r"スコア $(1, 0, -1)$ は、合計で割ることができませんでした。3つの手順を紙の上でたどって、ソフトマックスを小数第3位まで求めてください。$e^{1} \approx 2.718$、$e^{-1} \approx 0.368$ を使ってかまいません。",
    },
    starter="probabilities = [..., ..., ...]",
    decimals=3,
    hints=[
        {
            "en": "What is $e^0$? Look at the column for $x = 0$ in the table of powers.",
            "ja": "$e^0$ はいくつでしょうか。累乗の表で、$x = 0$ の列を見てみましょう。",
        },
        {
            "en": "$e^0 = 1$, so the sum is $2.718 + 1 + 0.368$. Divide each of the three by it.",
            "ja": "$e^0 = 1$ なので、合計は $2.718 + 1 + 0.368$ です。3つの値をこの合計で割ります。",
        },
    ],
    solution="probabilities = [2.718 / 4.086, 1 / 4.086, 0.368 / 4.086]",
    explanation={
        "en": "The exponentials are 2.718, 1 and 0.368, and their sum is 4.086. Dividing gives "
        "0.665, 0.245 and 0.090. A score of 0 does not mean a probability of 0.",
        "ja": "指数関数の値は 2.718、1、0.368 で、合計は 4.086 です。それぞれを割ると "
        "0.665、0.245、0.090 になります。スコアが 0 でも、確率が 0 になるわけではありません。",
    },
    also_right="probabilities = vv.softmax([1, 0, -1])",
    mistakes=[
        Mistake(
            "exp_zero_is_zero",
            softmax([1, -np.inf, -1]),
            {
                "en": "You took e⁰ to be 0. Any positive base to the power 0 is 1.",
                "ja": "e⁰ を 0 として計算しています。正の数の 0 乗は、いつでも 1 です。",
            },
        ),
        Mistake(NOT_NORMALISED.name, np.exp(_BY_HAND), NOT_NORMALISED.says),
        Mistake(
            "percentages",
            (100 * softmax(_BY_HAND)).round(1),
            {
                "en": "These are percentages. Divide by 100 to get probabilities from 0 to 1.",
                "ja": "パーセントで答えています。100 で割って、0 から 1 までの確率にしましょう。",
            },
        ),
    ],
)

FUNCTION = Exercise(
    id="1.4",
    kind="function",
    title={"en": "Your own softmax", "ja": "ソフトマックスを自作する"},
    prompt={
        "en": """
Write `my_softmax(u)`. It receives a NumPy array of scores, of any length, and returns their
probabilities. You may add lines above the `return`, indented like it. The check tries your function
on several vectors.""",
        "ja": """
関数 `my_softmax(u)` を書いてください。スコアの NumPy 配列（長さは自由）を受け取り、\
確率の配列を返す関数です。`return` の上に、字下げをそろえて行を足してもかまいません。答え合わせでは、いくつかのベクトルで試します。""",
    },
    starter="def my_softmax(u):\n    return ...",
    cases=score_vectors,
    without=["softmax", "log_softmax"],
    picture="bars",
    hints=[
        {
            "en": "`np.exp(u)` takes the exponential of every score at once. You need no loop.",
            "ja": "`np.exp(u)` で、すべてのスコアの指数関数を一度に計算できます。ループはいりません。",
        },
        {
            "en": "Above the `return` line, and indented like it, write `exponentials = np.exp(u)`."
            " Then return that array divided by its `.sum()`.",
            "ja": "`return` の上に、字下げをそろえて `exponentials = np.exp(u)` と書きます。"
            "その配列を、合計 `exponentials.sum()` で割って返しましょう。",
        },
    ],
    solution="""
def my_softmax(u):
    exponentials = np.exp(u)  # «step 1|手順 1»
    return exponentials / exponentials.sum()  # «steps 2 and 3|手順 2 と 3»""",
    explanation={
        "en": "These are the lesson's three steps. Nothing in them mentions the number of scores, "
        "so the function works for any length.",
        "ja": "本文の3つの手順そのままです。スコアの個数をどこにも使っていないので、"
        "どんな長さの配列でも動きます。",
    },
    also_right="""
def my_softmax(u):
    return [1 / sum(np.e ** (other - own) for other in u) for own in u]""",
    mistakes=[
        NO_EXP,
        NOT_NORMALISED,
        SUM_BEFORE_EXP,
        RAW_DENOMINATOR,
        Mistake(
            "rounded_base",
            lambda u: softmax(u * np.log(2.718)),
            {
                "en": "The steps are right, but 2.718 is only roughly e. Use `np.exp(u)`.",
                "ja": "手順は合っていますが、2.718 は e のおおよその値です。`np.exp(u)` を使いましょう。",
            },
        ),
    ],
)

BUG = Exercise(
    id="1.5",
    kind="bug",
    title={"en": "A total that is not ready", "ja": "合計はまだ途中"},
    prompt={
        "en": """
This softmax uses a loop instead of whole arrays. It runs without an error, but it always gives the
first animal a probability of 1. Find out why, and mend it. (`result.append(x)` adds `x` to the end
of the list `result`.)""",
        "ja": """
次のソフトマックスは、配列をまとめて計算せずにループを使っています。エラーは出ませんが、\
最初の動物の確率がいつも 1 になってしまいます。原因を見つけて直してください。\
（`result.append(x)` は、リスト `result` の末尾に `x` を追加します。）""",
    },
    starter="""
def loop_softmax(u):
    total = 0
    result = []
    for score in u:
        total = total + np.exp(score)
        result.append(np.exp(score) / total)
    return result""",
    cases=score_vectors,
    without=["softmax", "log_softmax"],
    picture="bars",
    hints=[
        {
            "en": "On the first turn of the loop, what does `total` hold when we divide by it?",
            "ja": "ループの1周目で割り算をするとき、`total` には何が入っているでしょうか。",
        },
        {
            "en": "Step 2 must be finished before step 3 starts. Use one loop for each.",
            "ja": "手順 3 を始める前に、手順 2 を終えておく必要があります。ループを2つに分けましょう。",
        },
    ],
    solution="""
def loop_softmax(u):
    total = 0
    for score in u:
        total = total + np.exp(score)
    result = []
    for score in u:
        result.append(np.exp(score) / total)
    return result""",
    explanation={
        "en": "The loop divided by the total *so far*. For the first score, that is its own "
        "exponential, so the result was 1. Finish the sum first, and then divide.",
        "ja": "元のループは「そこまでの合計」で割っていました。1周目は"
        "分子と分母が同じ値なので、結果が 1 になります。合計を求め終えてから割りましょう。",
    },
    also_right="def loop_softmax(u):\n    return np.exp(u) / np.sum(np.exp(u))",
    mistakes=[
        Mistake(
            "running_total",
            lambda u: np.exp(u) / np.cumsum(np.exp(u)),
            {
                "en": "You still divide by the total so far. "
                "Every score must be divided by the same, complete total.",
                "ja": "まだ「そこまでの合計」で割っています。"
                "どのスコアも、最後まで足し終えた同じ合計で割る必要があります。",
            },
        ),
        Mistake(
            "last_only",
            lambda u: softmax(u)[-1:],
            {
                "en": "Only the last probability is in your list. `append` must be inside a loop.",
                "ja": "リストに最後の確率しか入っていません。`append` はループの中に置きましょう。",
            },
        ),
        RAW_DENOMINATOR,
    ],
)

RATIO = Exercise(
    id="1.6",
    kind="proof",
    title={"en": "Only the gap matters", "ja": "差だけで決まる"},
    prompt={
        "en": r"""
How many times more likely is the dog than the cat? Call their probabilities $p_0$ and $p_1$, and
call the sum of all the exponentials $S$.

$$\begin{aligned}
\frac{p_0}{p_1} &= \frac{e^{u_0} / S}{e^{u_1} / S} && \text{definition of softmax} \\
&= \frac{e^{u_0}}{e^{u_1}} && \text{multiply top and bottom by } S \\
&= \; ? && \text{a law of exponents}
\end{aligned}$$

Which is the last line?

- (a) $e^{u_0 / u_1}$
- (b) $u_0 / u_1$
- (c) $e^{u_0 - u_1}$
- (d) $e^{u_0} - e^{u_1}$""",
        "ja": r"""
犬の確率は、猫の確率の何倍でしょうか。それぞれの確率を $p_0$、$p_1$、指数関数の値の合計を $S$ とします。

$$\begin{aligned}
\frac{p_0}{p_1} &= \frac{e^{u_0} / S}{e^{u_1} / S} && \text{ソフトマックスの定義} \\
&= \frac{e^{u_0}}{e^{u_1}} && \text{分子と分母に } S \text{ を掛ける} \\
&= \; ? && \text{指数法則}
\end{aligned}$$

最後の行に入る式はどれでしょうか。

- (a) $e^{u_0 / u_1}$
- (b) $u_0 / u_1$
- (c) $e^{u_0 - u_1}$
- (d) $e^{u_0} - e^{u_1}$""",
    },
    starter="answer = ...",
    choices=("a", "b", "c", "d"),
    hints=[
        {
            "en": "The line above divides one power by another. Which law is about that?",
            "ja": "1つ上の行は、累乗を累乗で割っています。どちらの法則が使えるでしょうか。",
        },
        {
            "en": r"Try base 2: $2^5 \div 2^2 = 8 = 2^3$. How do 5 and 2 make 3?",
            "ja": r"底を 2 にして試すと、$2^5 \div 2^2 = 8 = 2^3$ です。指数の 5 と 2 をどう計算すると、3 になるでしょうか。",
        },
    ],
    solution='answer = "c"',
    explanation={
        "en": "By the quotient law, the ratio is $e^{u_0 - u_1}$. It depends on the gap alone, so a "
        "bonus for everyone cannot change it. Our dog leads the cat by 1, so it is $e$ times as "
        "likely.",
        "ja": "商の法則より、比は $e^{u_0 - u_1}$ です。差だけで決まるので、全員に同じボーナスを"
        "足しても変わりません。例の犬は猫よりロジットが 1 大きいので、確率は $e$ 倍です。",
    },
    also_right="""
p = vv.softmax([3, 2, 0])
options = np.array([np.exp(3 / 2), 3 / 2, np.exp(3 - 2), np.exp(3) - np.exp(2)])
answer = "abcd"[np.isclose(options, p[0] / p[1]).tolist().index(True)]""",
    mistakes=[
        Mistake(
            "exponents_divided",
            "a",
            {
                "en": "Dividing powers does not divide the exponents: 2⁶ ÷ 2² is 2⁴, not 2³.",
                "ja": "累乗の割り算は、指数の割り算ではありません。2⁶ ÷ 2² は 2³ ではなく 2⁴ です。",
            },
        ),
        Mistake(
            "base_cancelled",
            "b",
            {
                "en": "The base cannot be crossed out like a common factor: 2⁶ ÷ 2² is 16, not 3.",
                "ja": "底を約分のように消すことはできません。2⁶ ÷ 2² は 3 ではなく 16 です。",
            },
        ),
        Mistake(
            "powers_subtracted",
            "d",
            {
                "en": "It is the exponents that are subtracted, not the powers themselves.",
                "ja": "引き算をするのは指数どうしです。累乗の値そのものを引くのではありません。",
            },
        ),
    ],
)

EXERCISES = [SHARES, LAWS, BY_HAND, FUNCTION, BUG, RATIO]
