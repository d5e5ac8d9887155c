"""Lesson 06: seeing BERT's sentence vectors."""

import numpy as np

from ...maths import cosine_similarity
from ..model import Arguments, Exercise, Mistake


def stacks(rng: np.random.Generator) -> list[Arguments]:
    shapes = [(2, 3, 4), (3, 5, 2), (1, 7, 6), (4, 4, 4)]
    return [(rng.integers(-9, 10, shape).astype(float),) for shape in shapes]


def padded_tables(rng: np.random.Generator) -> list[Arguments]:
    cases: list[Arguments] = [(np.array([[1.0, 2.0], [3.0, 8.0], [8.0, 5.0]]), 2)]
    for rows, columns, count in [(4, 3, 2), (5, 2, 4), (6, 4, 6), (9, 5, 3)]:
        cases.append((rng.uniform(-3, 3, (rows, columns)).round(1), count))
    return cases


def cosine_rows(rng: np.random.Generator) -> list[Arguments]:
    rows = [([0.2, 1.0, 0.7, 0.4], 1), ([1.0, -0.5, -0.2, -0.9, -0.4], 0)]
    cases: list[Arguments] = [(np.array(row), own) for row, own in rows]
    for count, own in [(5, 4), (6, 0), (7, 3), (8, 1), (12, 2)]:
        vectors = rng.normal(size=(count, 6))
        cases.append((cosine_similarity(vectors[own], vectors).round(4), own))
    return cases


SHAPE = Exercise(
    id="6.1",
    kind="by_hand",
    title={"en": "How big is the table?", "ja": "表の大きさ"},
    prompt={
        "en": """
Give multilingual BERT the shrimp sentence, エビフライの逆襲. How many rows has the table that comes
out, and how many components has the sentence vector that we take from it? Use the tokens of
section 2.""",
        "ja": "多言語 BERT に「エビフライの逆襲」を入力します。出てくる表は何行でしょうか。また、そこから取り出す文ベクトルの成分は何個でしょうか。第2節のトークンの表を使ってください。",
    },
    starter="rows_and_components = [..., ...]",
    hints=[
        {
            "en": "There is one row for each token. Count multilingual BERT's tokens, not MeCab's words.",
            "ja": "トークン1つにつき1行です。MeCab の単語ではなく、多言語 BERT のトークンを数えましょう。",
        },
        {
            "en": "The tokenizer adds a token at each end. The sentence vector is one row of the table.",
            "ja": "トークナイザーは、両端に1つずつトークンを足します。文ベクトルは、表の中の1行です。",
        },
    ],
    solution="rows_and_components = [7 + 2, 768]",
    explanation={
        "en": "Seven pieces, [CLS] and [SEP] make 9 rows. A longer sentence has more rows, but each "
        "row has 768 numbers. That is why sentences of any length can be compared.",
        "ja": "7つの断片に [CLS] と [SEP] を足して、9行です。文が長くなると行は増えますが、"
        "1行に並ぶ数はいつも 768 個です。そのため、長さの違う文どうしでも比べられます。",
    },
    also_right="""
tokens = "[CLS] エ ##ビ ##フ ##ライ ##の 逆 襲 [SEP]".split()
rows_and_components = len(tokens), vv.course_vectors("エビフライの逆襲", "multilingual-bert").size""",
    mistakes=[
        Mistake(
            "special_tokens_forgotten",
            [7, 768],
            {
                "en": "You counted the pieces of the sentence. [CLS] and [SEP] get rows too.",
                "ja": "文の断片だけを数えています。[CLS] と [SEP] にも、それぞれ行があります。",
            },
        ),
        Mistake(
            "sep_forgotten",
            [8, 768],
            {
                "en": "One row is missing. There is a special token at each end of the sentence.",
                "ja": "1行足りません。特別なトークンは、文の先頭と末尾の両方に付きます。",
            },
        ),
        Mistake(
            "mecab_words_counted",
            [6, 768],
            {
                "en": "You seem to have counted MeCab's words. Multilingual BERT does not use MeCab.",
                "ja": "MeCab の単語を数えたようです。多言語 BERT は MeCab を使いません。",
            },
        ),
        Mistake(
            "words_without_markers",
            [4, 768],
            {
                "en": "You counted MeCab's words. Count multilingual BERT's tokens, with the two special ones.",
                "ja": "MeCab の単語を数えています。多言語 BERT のトークンを、特別な2つも含めて数えましょう。",
            },
        ),
        Mistake(
            "whole_table_kept",
            [9, 9 * 768],
            {
                "en": "The rows are right, but you counted every number in the table. Pooling keeps one row.",
                "ja": "行数は合っていますが、成分の個数を表全体で数えています。プーリングで残るのは1行だけです。",
            },
        ),
    ],
)

CLS_ROWS = Exercise(
    id="6.2",
    kind="bug",
    title={"en": "The wrong slice", "ja": "切り出す向きが違う"},
    prompt={
        "en": """
`hidden` is a stack of tables for several sentences, indexed `[sentence, token, component]`. This
function should return the [CLS] vector of **every** sentence, one per row. It runs, but returns
something else. Mend it. (As an index, `:` means "all of them".)""",
        "ja": "`hidden` は複数の文の表を重ねた配列で、番号は `[文, トークン, 成分]` の順です。次の関数は、**すべての文**の [CLS] ベクトルを、1文につき1行で返すはずのものです。エラーは出ませんが、別のものを返しています。直してください（番号の位置に書いた `:` は「すべて」という意味です）。",
    },
    starter="def cls_vectors(hidden):\n    return hidden[0, :, :]",
    cases=stacks,
    hints=[
        {
            "en": "Read the three indices aloud: which sentences, which tokens, which components?",
            "ja": "3つの番号を順に読んでみましょう。どの文の、どのトークンの、どの成分を選んでいますか。",
        },
        {
            "en": "We want all the sentences, only token 0, and all the components.",
            "ja": "ほしいのは、すべての文の、0 番のトークンだけの、すべての成分です。",
        },
    ],
    solution="def cls_vectors(hidden):\n    return hidden[:, 0, :]",
    explanation={
        "en": "`hidden[0, :, :]` is every token of the first sentence. `hidden[:, 0, :]` is the first "
        "token of every sentence. Both are tables, so Python cannot warn you: check the shape.",
        "ja": "`hidden[0, :, :]` は「最初の文のすべてのトークン」、`hidden[:, 0, :]` は「すべての文の"
        "最初のトークン」です。どちらも表なので、エラーにはなりません。形を確かめる習慣をつけましょう。",
    },
    also_right="def cls_vectors(hidden):\n    return [table[0] for table in hidden]",
    mistakes=[
        Mistake(
            "first_sentence_table",
            lambda hidden: hidden[0],
            {
                "en": "This is still the whole table of sentence 0. The first index picks the sentence.",
                "ja": "まだ、0 番の文の表全体を返しています。1つ目の番号は、文を選ぶものです。",
            },
        ),
        Mistake(
            "one_sentence_only",
            lambda hidden: hidden[0, 0],
            {
                "en": "This is the [CLS] vector of sentence 0 alone. Use `:` to take every sentence.",
                "ja": "0 番の文の [CLS] ベクトルだけを返しています。`:` で、すべての文を選びましょう。",
            },
        ),
        Mistake(
            "component_zero",
            lambda hidden: hidden[:, :, 0],
            {
                "en": "You took component 0 of every token. The token is the middle index.",
                "ja": "すべてのトークンの 0 番の成分を選んでいます。トークンを選ぶのは、真ん中の番号です。",
            },
        ),
        Mistake(
            "counted_from_one",
            lambda hidden: hidden[:, 1],
            {
                "en": "Token 1 is the one after [CLS]. We count from 0.",
                "ja": "1 番は [CLS] の次のトークンです。番号は 0 から数えます。",
            },
        ),
    ],
)

MEAN_POOLING = Exercise(
    id="6.3",
    kind="function",
    title={"en": "Mean pooling with padding", "ja": "パディングがあるときの平均プーリング"},
    prompt={
        "en": """
To stack tables, they must be equally tall. So short sentences get filler tokens at the end, called
**padding**, whose rows hold meaningless numbers. Write `mean_pool(table, count)`. Only the first
`count` rows of `table` are real, and it returns their mean, as one vector.""",
        "ja": "表を重ねるには、行数をそろえる必要があります。そのため、短い文の末尾には**パディング**という詰め物のトークンを足します。その行に入っている数に、意味はありません。関数 `mean_pool(table, count)` を書いてください。`table` のうち本物は最初の `count` 行だけで、その平均を1本のベクトルとして返します。",
    },
    starter="def mean_pool(table, count):\n    return ...",
    cases=padded_tables,
    hints=[
        {
            "en": "First cut off the padding, and then average what is left.",
            "ja": "まずパディングを切り落とし、残った行を平均しましょう。",
        },
        {
            "en": "The slice `table[:count]` keeps the first `count` rows. Average down its columns.",
            "ja": "スライス `table[:count]` で、最初の `count` 行が残ります。それを縦方向に平均します。",
        },
    ],
    solution="def mean_pool(table, count):\n    return table[:count].mean(axis=0)",
    explanation={
        "en": "If the padding were averaged in, a sentence's vector would depend on how long the other "
        "sentences in its stack happened to be. `vv.embed` leaves it out too.",
        "ja": "パディングまで平均すると、たまたま一緒に処理した文の長さによって、文ベクトルが変わって"
        "しまいます。`vv.embed` も、パディングを除いて平均しています。",
    },
    also_right="def mean_pool(table, count):\n    return sum(table[i] for i in range(count)) / count",
    mistakes=[
        Mistake(
            "padding_averaged",
            lambda table, count: table.mean(axis=0),
            {
                "en": "You averaged all the rows, padding included. Use only the first `count`.",
                "ja": "パディングを含むすべての行を平均しています。最初の `count` 行だけを使いましょう。",
            },
        ),
        Mistake(
            "averaged_along_rows",
            lambda table, count: table[:count].mean(axis=1),
            {
                "en": "You have one number per token. We want one per component: use `axis=0`.",
                "ja": "トークンごとの平均になっています。成分ごとに平均するには、`axis=0` を使います。",
            },
        ),
        Mistake(
            "averaged_everything",
            lambda table, count: table[:count].mean(),
            {
                "en": "Without `axis`, `mean` boils the whole table down to a single number.",
                "ja": "`axis` を指定しないと、`mean` は表全体を1つの数にまとめてしまいます。",
            },
        ),
        Mistake(
            "divided_by_all_rows",
            lambda table, count: table[:count].sum(axis=0) / len(table),
            {
                "en": "You added the real rows, but divided by the number of all rows. Divide by `count`.",
                "ja": "本物の行だけを足したのに、全体の行数で割っています。`count` で割りましょう。",
            },
        ),
        Mistake(
            "padding_summed",
            lambda table, count: table.sum(axis=0) / count,
            {
                "en": "The rows of the padding are not zero, so leave them out of the sum as well.",
                "ja": "パディングの行は 0 ではありません。合計からも除きましょう。",
            },
        ),
    ],
)

NEAREST = Exercise(
    id="6.4",
    kind="function",
    title={"en": "The nearest neighbour", "ja": "最近傍を探す"},
    prompt={
        "en": """
The array `row` holds the cosines of sentence number `own` with every sentence, itself included.
Write `nearest(row, own)`, which returns the index of the most similar **other** sentence, and leaves
`row` as it was. Two tools may help: `x.argmax()` gives the index of the largest value in `x`, and
`x.copy()` makes a copy that you are free to change.""",
        "ja": "配列 `row` には、`own` 番の文と、すべての文（自分自身を含む）とのコサイン類似度が入っています。**自分以外**でいちばん似ている文の番号を返す関数 `nearest(row, own)` を書いてください。`row` の中身は変えないでください。`x.argmax()` は `x` の最大値の番号を返し、`x.copy()` は自由に書き換えてよいコピーを作ります。",
    },
    starter="def nearest(row, own):\n    return ...",
    cases=cosine_rows,
    hints=[
        {
            "en": "What is a sentence's cosine with itself? That entry must not be allowed to win.",
            "ja": "自分自身とのコサイン類似度はいくつでしょうか。それが1位にならないようにします。",
        },
        {
            "en": "In a copy of `row`, set entry `own` to a number below every possible cosine.",
            "ja": "`row` のコピーを作り、`own` 番の値を、どんなコサイン類似度よりも小さい数に書き換えます。",
        },
    ],
    solution="""
def nearest(row, own):
    others = row.copy()
    others[own] = -2  # «no cosine is below -1|コサイン類似度は -1 以上»
    return others.argmax()""",
    explanation={
        "en": "Every sentence has cosine 1 with itself, so we take it out of the race. Giving it 0 would "
        "not do, because all the other cosines might be negative.",
        "ja": "どの文も自分自身とのコサイン類似度は 1 なので、候補から外します。"
        "ほかの値がすべて負のこともあるので、0 に書き換えるのでは不十分です。",
    },
    also_right="def nearest(row, own):\n    return np.argsort(row)[-2]",
    mistakes=[
        Mistake(
            "found_itself",
            lambda row, own: own,
            {
                "en": "The sentence found itself, with cosine 1. Rule out entry `own` first.",
                "ja": "コサイン類似度が 1 の、自分自身を選んでいます。先に `own` 番を候補から外しましょう。",
            },
        ),
        Mistake(
            "least_similar",
            lambda row, own: row.argmin(),
            {
                "en": "That is the least similar sentence. Unlike a distance, a cosine is large for near ones.",
                "ja": "いちばん似ていない文を選んでいます。距離とは逆に、コサイン類似度は近いほど大きくなります。",
            },
        ),
        Mistake(
            "cosine_for_index",
            lambda row, own: np.delete(row, own).max(),
            {
                "en": "That is the neighbour's cosine. Return its index, with `argmax` in place of `max`.",
                "ja": "コサイン類似度の値を返しています。`max` ではなく `argmax` で、番号を返しましょう。",
            },
        ),
        Mistake(
            "own_set_to_zero",
            lambda row, own: np.where(np.arange(len(row)) == own, 0, row).argmax(),
            {
                "en": "Cosines can be negative, and then your 0 still wins. Use a number below −1.",
                "ja": "コサイン類似度は負にもなるので、0 が1位になることがあります。−1 より小さい数を使いましょう。",
            },
        ),
        Mistake(
            "indices_shifted",
            lambda row, own: np.delete(row, own).argmax(),
            {
                "en": "Removing an entry moves all the later ones down by one, so your index is off.",
                "ja": "値を1つ取り除くと、それより後ろの番号が1つずつずれてしまいます。",
            },
        ),
    ],
)

SCALES = Exercise(
    id="6.5",
    kind="predict",
    title={"en": "Is that cosine high?", "ja": "その値は高いのか"},
    prompt={
        "en": """
Two sentences have a cosine of 0.70 with multilingual BERT's [CLS], and 0.50 with MiniLM. Which recipe
finds them more alike than a typical two sentences of our corpus?

- (a) only multilingual BERT's [CLS]
- (b) only MiniLM
- (c) both
- (d) neither""",
        "ja": """
ある2つの文のコサイン類似度が、多言語 BERT の [CLS] では 0.70、MiniLM では 0.50 でした。\
この2つの文を「コーパスのふつうの組よりも似ている」と判定しているのは、どちらの方法でしょうか。

- (a) 多言語 BERT の [CLS] だけ
- (b) MiniLM だけ
- (c) 両方
- (d) どちらでもない""",
    },
    starter="answer = ...",
    choices=("a", "b", "c", "d"),
    hints=[
        {
            "en": "Do not compare the two numbers with each other. Each recipe has its own scale.",
            "ja": "2つの値を直接比べてはいけません。方法ごとに、物差しが違います。",
        },
        {
            "en": "Compare each number with its own recipe's median, printed above.",
            "ja": "それぞれの値を、上に表示された、同じ方法の中央値と比べましょう。",
        },
    ],
    solution='answer = "b"',
    explanation={
        "en": "0.70 is below the median of multilingual BERT's [CLS], while 0.50 is far above MiniLM's. "
        "Here the smaller number is the stronger sign of likeness.",
        "ja": "0.70 は多言語 BERT の [CLS] の中央値を下回り、0.50 は MiniLM の中央値を大きく上回ります。"
        "この場合は、小さいほうの値が「似ている」ことを示しているのです。",
    },
    also_right="""
def median(model):
    return np.median(vv.cosine_similarity(vv.course_vectors(vv.course_corpus().japanese, model)))
answer = "dabc"[int(0.70 > median("multilingual-bert")) + 2 * int(0.50 > median("minilm"))]""",
    mistakes=[
        Mistake(
            "compared_across_models",
            "a",
            {
                "en": "0.70 is the larger number, but what do unrelated sentences get with that recipe?",
                "ja": "数としては 0.70 のほうが大きいのですが、多言語 BERT の [CLS] では、無関係な文どうしでもどのくらいの値になったでしょうか。",
            },
        ),
        Mistake(
            "positive_means_alike",
            "c",
            {
                "en": "Being well above 0 is not enough. One recipe gives nearly every pair a high cosine.",
                "ja": "0 より十分大きいだけでは足りません。ほとんどの組に高い値を付ける方法がありました。",
            },
        ),
        Mistake(
            "fixed_threshold",
            "d",
            {
                "en": "A cosine need not be near 1 to stand out. Look at MiniLM's median.",
                "ja": "1 に近くなくても、際立った値であることはあります。MiniLM の中央値を見てみましょう。",
            },
        ),
    ],
)

EXERCISES = [SHAPE, CLS_ROWS, MEAN_POOLING, NEAREST, SCALES]
