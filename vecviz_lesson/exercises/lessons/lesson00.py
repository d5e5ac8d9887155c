"""Lesson 00: practice with the notebook, Python and NumPy."""

import numpy as np

from ..model import Arguments, Exercise, Mistake

FIRST_ANSWER = Exercise(
    id="0.1",
    kind="by_hand",
    title={"en": "Your first answer", "ja": "はじめての解答"},
    prompt={
        "en": """
Each of our 3 sentences became 768 numbers. How many numbers is that in all? Replace the `...` with
your answer, and run the cell.""",
        "ja": """
3つの文が、それぞれ 768 個の数になりました。数は全部で何個でしょうか。\
`...` を消して答えを書き、セルを実行してください。""",
    },
    starter="count = ...",
    hints=[
        {
            "en": "Picture three rows with 768 numbers in each. Do you add, or multiply?",
            "ja": "768 個の数が並んだ行が、3行あると考えましょう。足し算でしょうか、掛け算でしょうか。",
        },
        {
            "en": "Multiply. Python can do it for you: its sign for × is `*`.",
            "ja": "掛け算です。計算は Python に任せてもかまいません。× の代わりに `*` と書きます。",
        },
    ],
    solution="count = 3 * 768",
    explanation={
        "en": "Three rows of 768 make 2304. A check accepts the number or a calculation that gives it.",
        "ja": "768 個が3行で、2304 個です。答えは、数で書いても計算式で書いても正解になります。",
    },
    also_right="count = np.zeros((3, 768)).size",
    mistakes=[
        Mistake(
            "added_for_multiplied",
            3 + 768,
            {
                "en": "That is 3 + 768. Each sentence has 768 numbers of its own, so multiply.",
                "ja": "それは 3 + 768 です。どの文にも 768 個ずつ数があるので、掛け算をしましょう。",
            },
        ),
        Mistake(
            "one_sentence_only",
            768,
            {
                "en": "That is the count for one sentence. There are three.",
                "ja": "それは、文1つ分の個数です。文は3つあります。",
            },
        ),
    ],
)

SLICE = Exercise(
    id="0.2",
    kind="predict",
    title={"en": "Counting from 0", "ja": "0 から数える"},
    prompt={
        "en": """
Let `primes = [2, 3, 5, 7, 11, 13]`. Without running it, what is `primes[2:4]`? Answer with a letter
in quotation marks, such as `answer = "a"`.

- (a) `[3, 5, 7]`
- (b) `[5, 7]`
- (c) `[5, 7, 11]`
- (d) `[3, 5]`""",
        "ja": """
`primes = [2, 3, 5, 7, 11, 13]` のとき、`primes[2:4]` は何になるでしょうか。実行せずに考えて、\
`answer = "a"` のように、記号を引用符で囲んで答えてください。

- (a) `[3, 5, 7]`
- (b) `[5, 7]`
- (c) `[5, 7, 11]`
- (d) `[3, 5]`""",
    },
    starter="answer = ...",
    choices=("a", "b", "c", "d"),
    hints=[
        {
            "en": "Write each value's index under it, starting with 0.",
            "ja": "それぞれの値の下に、0 から順に番号を書いてみましょう。",
        },
        {
            "en": "A slice stops short of its second index, so `2:4` means indices 2 and 3.",
            "ja": "スライスは右の番号を含みません。`2:4` は、2 番と 3 番のことです。",
        },
    ],
    solution='answer = "b"',
    explanation={
        "en": "Index 2 holds 5 and index 3 holds 7. The slice stops before index 4, so it has "
        "4 − 2 = 2 values.",
        "ja": "2 番は 5、3 番は 7 です。4 番の手前で終わるので、値の個数は 4 − 2 = 2 です。",
    },
    also_right='answer = "abcd"[[[3, 5, 7], [5, 7], [5, 7, 11], [3, 5]].index([2, 3, 5, 7, 11, 13][2:4])]',
    mistakes=[
        *(
            Mistake(
                "counted_from_one",
                letter,
                {
                    "en": "You counted from 1. Python counts from 0, so index 2 is the third value.",
                    "ja": "1 から数えています。Python では 0 から数えるので、2 番は3つ目の値です。",
                },
            )
            for letter in "ad"
        ),
        Mistake(
            "end_included",
            "c",
            {
                "en": "You start in the right place. But a slice stops before its second index.",
                "ja": "始まりの位置は合っています。ただし、スライスは右の番号の手前で終わります。",
            },
        ),
    ],
)


def _two_numbers(rng: np.random.Generator) -> list[Arguments]:
    return [(4, 10), *(tuple(pair) for pair in rng.uniform(-9, 9, (4, 2)).round(1).tolist())]


HALFWAY = Exercise(
    id="0.3",
    kind="bug",
    title={"en": "Two faults in one line", "ja": "1行に2つの間違い"},
    prompt={
        "en": """
`halfway(a, b)` should return the average of two numbers, so `halfway(4, 10)` should be 7. It has two
faults. Mend one, run the cell, and let the check lead you to the other.""",
        "ja": """
`halfway(a, b)` は、2つの数の平均を返すはずの関数です。たとえば `halfway(4, 10)` は 7 になるはずですが、\
間違いが2つあります。1つ直したらセルを実行し、答え合わせのメッセージを手がかりに、もう1つを探しましょう。""",
    },
    starter="def halfway(a, b):\n    print(a + b / 2)",
    cases=_two_numbers,
    hints=[
        {
            "en": "Does the function hand back its result, or only show it?",
            "ja": "この関数は、結果を返しているでしょうか。表示しているだけでしょうか。",
        },
        {
            "en": "Use `return`. And Python divides before it adds, unless brackets say otherwise.",
            "ja": "`return` を使います。また、かっこがなければ、割り算は足し算より先に計算されます。",
        },
    ],
    solution="def halfway(a, b):\n    return (a + b) / 2",
    explanation={
        "en": "`return` hands the result back, and the brackets make the addition come first.",
        "ja": "`return` で結果を返します。また、足し算が先になるように、かっこで囲みます。",
    },
    also_right="def halfway(a, b):\n    return a + (b - a) / 2",
    mistakes=[
        Mistake(
            "brackets_missing",
            lambda a, b: a + b / 2,
            {
                "en": "The result now comes back, but only `b` is halved. Put brackets round the sum.",
                "ja": "結果は返せていますが、`b` だけが半分になっています。足し算をかっこで囲みましょう。",
            },
        ),
        Mistake(
            "not_halved",
            lambda a, b: a + b,
            {
                "en": "That is the sum. The average is half of it.",
                "ja": "それは合計です。平均は、その半分です。",
            },
        ),
    ],
)


def _marks(rng: np.random.Generator) -> list[Arguments]:
    drawn = [rng.uniform(0, 100, size).round() for size in (4, 5, 9)]
    return [(marks,) for marks in [np.array([50.0, 60.0, 100.0]), *drawn]]


ABOVE_AVERAGE = Exercise(
    id="0.4",
    kind="function",
    title={"en": "Above or below average", "ja": "平均との差"},
    prompt={
        "en": """
Write `above_average(marks)`. It receives an array of exam marks, of any length, and returns how far
each is above their average. The marks 50, 60 and 100 have the average 70, so they give −20, −10
and 30.""",
        "ja": """
関数 `above_average(marks)` を書いてください。テストの点数の配列（長さは自由）を受け取り、\
それぞれが平均より何点高いかを返す関数です。点数が 50、60、100 なら平均は 70 なので、結果は −20、−10、30 です。""",
    },
    starter="def above_average(marks):\n    return ...",
    cases=_marks,
    picture="bars",
    hints=[
        {
            "en": "The cell above shows how to get the average of an array.",
            "ja": "配列の平均の求め方は、すぐ上のセルにあります。",
        },
        {
            "en": "`marks - 5` takes 5 from every mark. Take away `marks.mean()` instead.",
            "ja": "`marks - 5` と書くと、すべての点数から 5 が引かれます。5 の代わりに `marks.mean()` を引きましょう。",
        },
    ],
    solution="def above_average(marks):\n    return marks - marks.mean()",
    explanation={
        "en": "`marks.mean()` is one number, and NumPy takes it from every mark. This pattern, an "
        "array combined with one number that sums it up, is at the heart of the next two lessons.",
        "ja": "`marks.mean()` は1つの数で、NumPy がそれをすべての点数から引いてくれます。"
        "配列から1つの数を求め、それを配列全体に使うこの形は、次の2つのレッスンでも主役になります。",
    },
    also_right="def above_average(marks):\n    return [mark - sum(marks) / len(marks) for mark in marks]",
    mistakes=[
        Mistake(
            "subtracted_backwards",
            lambda marks: marks.mean() - marks,
            {
                "en": "The signs are reversed. Take the average from the marks, not the marks from "
                "the average.",
                "ja": "符号が逆です。引く順序は「点数 − 平均」です。",
            },
        ),
        Mistake(
            "average_only",
            np.mean,
            {
                "en": "That is the average itself. Now take it from every mark.",
                "ja": "平均そのものを返しています。それぞれの点数から、その平均を引きましょう。",
            },
        ),
        Mistake(
            "example_count",
            lambda marks: marks - marks.sum() / 3,
            {
                "en": "Only the example has 3 marks. Divide by `len(marks)`, or use `marks.mean()`.",
                "ja": "点数が3つなのは、例のときだけです。`len(marks)` で割るか、`marks.mean()` を使いましょう。",
            },
        ),
        Mistake(
            "example_average",
            lambda marks: marks - 70,
            {
                "en": "70 is the average of the example only. Work it out from `marks`.",
                "ja": "平均が 70 になるのは、例の点数のときだけです。平均は `marks` から計算しましょう。",
            },
        ),
    ],
)

EXERCISES = [FIRST_ANSWER, SLICE, HALFWAY, ABOVE_AVERAGE]
