"""Wrong answers as learners write them: (exercise, diagnosis, code)."""

WRONG = [
    ("1.1", "middle_score", 'answer = "b"'),
    ("1.1", "order_assumed", 'answer = "A"'),
    ("1.2", "exponents_multiplied", "k = -2.5"),
    ("1.2", "divisor_added", "k = 7"),
    ("1.2", "minus_lost_or_unfinished", "k = 5 + 2 - 4"),
    ("1.2", "value_for_exponent", "k = 0.368"),
    ("1.3", "exp_zero_is_zero", "probabilities = [0.881, 0, 0.119]"),
    ("1.3", "not_normalised", "probabilities = [2.718, 1, 0.368]"),
    ("1.3", "percentages", "probabilities = [66.5, 24.5, 9.0]"),
    ("1.4", "no_exp", "def my_softmax(u): return [x / sum(u) for x in u]"),
    ("1.4", "not_normalised", "def my_softmax(u): return np.e ** u"),
    ("1.4", "sum_before_exp", "def my_softmax(u): return np.exp(u - sum(u))"),
    ("1.4", "raw_denominator", "def my_softmax(u): return np.e ** u / sum(u)"),
    ("1.4", "rounded_base", "def my_softmax(u): return 2.718**u / sum(2.718**u)"),
    ("1.4", "printed", "def my_softmax(u): print(np.exp(u) / np.exp(u).sum())"),
    ("1.4", "called_helper", "def my_softmax(u): return vv.softmax(u)"),
    (
        "1.5",
        "running_total",
        "def loop_softmax(u): return [np.exp(x) / np.exp(u[:i+1]).sum() for i, x in enumerate(u)]",
    ),
    ("1.5", "last_only", "def loop_softmax(u): return [np.exp(u[-1]) / sum(np.exp(u))]"),
    ("1.6", "exponents_divided", 'answer = "a"'),
    ("1.6", "base_cancelled", 'answer = "(b)"'),
    ("1.6", "powers_subtracted", 'answer = "ｄ"'),
]
