"""Wrong answers as learners write them: (exercise, diagnosis, code)."""


def rows(maximum, total):
    return f"def softmax_rows(U):\n    e = np.exp(U - {maximum})\n    return e / {total}"


def warm(exponent):
    return f"def warm_softmax(u, T):\n    e = np.exp({exponent})\n    return e / sum(e)"


MAXIMA, SUMS = "U.max(axis=1, keepdims=True)", "e.sum(axis=1, keepdims=True)"

WRONG = [
    ("2.1", "underflow_forgotten", 'answer = "a"'),
    ("2.1", "division_forgotten", 'answer = "b"'),
    ("2.1", "zeros_shared_equally", 'answer = "d"'),
    ("2.2", "not_normalised", "probabilities = [1, 0.135, 1]"),
    ("2.2", "subtracted_backwards", "probabilities = [0.107, 0.787, 0.107]"),
    ("2.2", "looks_like_a_tie", "probabilities = [0.334, 0.333, 0.334]"),
    ("2.2", "maximum_counted_once", "probabilities = [0.881, 0.119, 0.881]"),
    ("2.3", "sum_of_probabilities", 'answer = "a"'),
    ("2.3", "bound_of_one_term", 'answer = "b"'),
    ("2.3", "terms_above_one", 'answer = "d"'),
    ("2.4", "overflow", rows("0", SUMS)),
    ("2.4", "one_maximum", rows("U.max()", SUMS)),
    ("2.4", "whole_matrix", rows("U.max()", "e.sum()")),
    ("2.4", "whole_matrix", rows("0", "e.sum()")),
    ("2.4", "whole_matrix", rows(MAXIMA, "e.sum()")),
    ("2.4", "wrong_axis", rows("U.max(axis=0)", "e.sum(axis=0)")),
    ("2.4", "not_normalised", rows(MAXIMA, "1")),
    ("2.4", "no_keepdims", rows("U.max(axis=1)", SUMS)),
    ("2.4", "no_keepdims", rows(MAXIMA, "e.sum(axis=1)")),
    ("2.4", "no_keepdims", rows("U.max(axis=1)", "e.sum(axis=1)")),
    ("2.5", "overflow", "def log_sum_exp(u): return np.log(sum(np.exp(u)))"),
    (
        "2.5",
        "overflow",
        "def log_sum_exp(u): return np.log(np.exp(max(u)) * sum(np.exp(u - max(u))))",
    ),
    ("2.5", "shift_not_undone", "def log_sum_exp(u): return np.log(sum(np.exp(u - max(u))))"),
    (
        "2.5",
        "logarithms_multiplied",
        "def log_sum_exp(u): return max(u) * np.log(sum(np.exp(u - max(u))))",
    ),
    ("2.5", "log_of_each_term", "def log_sum_exp(u): return np.log(np.exp(u)).sum()"),
    ("2.6", "temperature_cancels", warm("u - u.max() / T")),
    ("2.6", "temperature_multiplied", warm("(u - u.max()) * T")),
    ("2.6", "overflow_when_cold", warm("u / T")),
    ("2.6", "overflow_when_cold", warm("u / T - u.max()")),
]
