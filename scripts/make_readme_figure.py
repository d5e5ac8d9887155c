"""Draw the README's figure in each language."""

from pathlib import Path

import matplotlib.pyplot as plt

import vecviz_lesson as vv
from vecviz_lesson.course_data import DATA
from vecviz_lesson.illustrations.trust import curve_panels
from vecviz_lesson.language import LANGUAGES, localise
from vecviz_lesson.maths import unit_vectors

DOCS = Path(__file__).parents[1] / "docs"
ROWS = [0, 91, 57]  # of lesson 11's sample: two paraphrases and a stranger, all held out


def main() -> None:
    for language in LANGUAGES:
        vv.setup(language)
        corpus, sample = vv.course_corpus(), vv.read_sentences(DATA / f"sample_{language}.txt")
        sentences = [sample[row] for row in ROWS]
        vectors = unit_vectors(vv.course_vectors(sentences))
        basis = vv.WaveBasis.fit(unit_vectors(vv.course_vectors(corpus.texts))[corpus.reference])
        panels = {
            localise("«Three sentence vectors|3本の文ベクトル»"): vectors,
            localise("«The same, as 13 waves|同じベクトルを 13 個の波で»"): basis.curves(
                vectors, 13
            ),
        }
        curve_panels(panels, sentences, same_scale=False, model=vv.model_label())
        figure = plt.gcf()
        figure.set_size_inches(11, 3.4)
        figure.savefig(DOCS / f"curves.{language}.png", dpi=110)


if __name__ == "__main__":
    main()
