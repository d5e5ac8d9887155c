"""Wrong answers as learners write them: (exercise, diagnosis, code)."""


def undo(
    make="np.zeros(len(w))",
    first="w[0] / (1 - alpha)",
    step="(w[i] - alpha * w[i - 1]) / (1 - alpha)",
):
    return f"""
def undo_cold_start(w, alpha):
    v = {make}
    v[0] = {first}
    for i in range(1, len(w)):
        v[i] = {step}
    return v"""


WRONG = [
    ("5.1", "not_divided", "original = [5, 7 - 0.8 * 5, 6 - 0.8 * 7]"),
    ("5.1", "recovered_as_past", "original = [5, 15, (6 - 0.8 * 15) / 0.2]"),
    ("5.1", "alpha_swapped", "original = [5, 7.5, 5.75]"),
    ("5.1", "smoothed_again", "original = [5, 5.4, 5.52]"),
    ("5.2", "order_forgotten", 'answer = "a"'),
    ("5.2", "same_fact_twice", 'answer = "c"'),
    ("5.2", "close_is_not_equal", 'answer = "d"'),
    ("5.3", "step_blamed", 'answer = "b"'),
    ("5.3", "start_skipped", 'answer = "c"'),
    ("5.4", "columns_for_rows", "product = [16, 3, 15]"),
    ("5.4", "diagonal_only", "product = [2, 6, 15]"),
    ("5.4", "one_component_per_row", "product = [2, 8, 24]"),
    ("5.5", "first_multiplied", undo(first="(1 - alpha) * w[0]")),
    ("5.5", "brackets_missing", undo(first="w[0] / 1 - alpha")),
    ("5.5", "first_copied", undo(first="w[0]")),
    ("5.5", "not_divided", undo(first="w[0]", step="w[i] - alpha * w[i - 1]")),
    ("5.5", "recovered_as_past", undo(step="(w[i] - alpha * v[i - 1]) / (1 - alpha)")),
    (
        "5.5",
        "alpha_swapped",
        undo(first="w[0] / alpha", step="(w[i] - (1 - alpha) * w[i - 1]) / alpha"),
    ),
    ("5.5", "integer_truncation", undo(make="w.copy()")),
]
