"""Wrong answers as learners write them: (exercise, diagnosis, code)."""

PROBABILITIES = "def probabilities(n, t, T): size = np.linalg.norm; return vv.softmax("
ATTENTION = "def attention(Q, K, V, n): root = np.sqrt(K.shape[1]); return "

WRONG = [
    ("10.1", "temperature_ignored", "ratio = 1.16"),
    ("10.1", "times_temperature", "ratio = np.exp(0.05 * 0.45) / np.exp(0.05 * 0.3)"),
    ("10.1", "exponent_only", "ratio = 3"),
    ("10.1", "cosines_divided", "ratio = 0.45 / 0.3"),
    ("10.1", "e_rounded_early", "ratio = 19.7"),
    ("10.1", "e_multiplied", "ratio = 8.2"),
    ("10.2", "topic_lengths_kept", PROBABILITIES + "t @ (n / size(n)), temperature=T)"),
    ("10.2", "note_length_kept", PROBABILITIES + "[r @ n / size(r) / T for r in t])"),
    ("10.2", "one_length_for_all", PROBABILITIES + "t @ n / (size(t) * size(n) * T))"),
    ("10.3", "bolder_is_better", 'answer = "a"'),
    ("10.3", "cold_is_flat", 'answer = "c"'),
    ("10.3", "scaling_like_shifting", 'answer = "d"'),
    ("10.4", "not_scaled", "blend = [-0.21, 1.40]"),
    ("10.4", "divided_by_d", "blend = [0.55, 1.15]"),
    ("10.4", "no_softmax", "blend = [-1, 3]"),
    ("10.4", "weights_for_output", "blend = [0.155, 0.422, 0.422]"),
    ("10.5", "padding_attended", ATTENTION + "vv.softmax(Q @ K.T / root) @ V"),
    ("10.5", "cut_after_softmax", ATTENTION + "vv.softmax(Q @ K.T / root)[:, :n] @ V[:n]"),
    ("10.5", "queries_cut", ATTENTION + "vv.softmax(Q[:n] @ K[:n].T / root) @ V[:n]"),
    ("10.5", "not_scaled", ATTENTION + "vv.softmax(Q @ K[:n].T) @ V[:n]"),
    ("10.5", "always_two", ATTENTION + "vv.softmax(Q @ K[:n].T / 2) @ V[:n]"),
    ("10.5", "tokens_for_d", ATTENTION + "vv.softmax(Q @ K[:n].T / np.sqrt(len(K))) @ V[:n]"),
    ("10.5", "wrong_axis", ATTENTION + "vv.softmax(Q @ K[:n].T / root, axis=0) @ V[:n]"),
    ("10.6", "weights_dropped", 'answer = "a"'),
    ("10.6", "averaged_twice", 'answer = "b"'),
    ("10.6", "winner_only", 'answer = "c"'),
]
