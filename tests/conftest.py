import matplotlib
import pytest
from hypothesis import settings

from vecviz_lesson.language import speaking

matplotlib.use("Agg")
settings.register_profile("quick", derandomize=True, max_examples=60, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def english_and_no_open_figures():
    import matplotlib.pyplot as plt

    with speaking("en"):
        yield
    plt.close("all")
