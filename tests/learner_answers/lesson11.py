"""Wrong answers as learners write them: (exercise, diagnosis, code)."""

UNIT = "def unit_rows(table): return "
TWINS = "def count_twins(unit, limit): return "

WRONG = [
    ("11.1", "one_vector_per_sentence", 'answer = "a"'),
    ("11.1", "components_shared", 'answer = "b"'),
    ("11.1", "numpy_will_notice", 'answer = "d"'),
    ("11.2", "one_length_for_all", UNIT + "table / np.sqrt(np.sum(table * table))"),
    ("11.2", "unit_columns", UNIT + "table / np.linalg.norm(table, axis=0, keepdims=True)"),
    ("11.2", "lengths_lie_flat", UNIT + "table / np.sqrt((table**2).sum(axis=1))"),
    ("11.2", "squared_length", UNIT + "[row / (row @ row) for row in table]"),
    ("11.3", "grows_in_step", "megabytes = [32, 32 * 50]"),
    ("11.3", "one_row_only", "megabytes = [2000 * 8 / 1e6, 100000 * 8 / 1e6]"),
    ("11.3", "one_byte_each", "megabytes = [2000**2 / 1e6, 100000**2 / 1e6]"),
    ("11.3", "half_the_table", "megabytes = [16, 40000]"),
    ("11.3", "bytes_for_megabytes", "megabytes = [2000**2 * 8, 100000**2 * 8]"),
    ("11.4", "counted_itself", TWINS + "np.sum(unit @ unit.T > limit, axis=0)"),
    ("11.4", "counted_the_far_ones", TWINS + "(unit @ unit.T < limit).sum(axis=1)"),
    ("11.4", "one_count_for_all", TWINS + "np.sum(unit @ unit.T > limit) - 1"),
    ("11.4", "components_compared", TWINS + "np.sum(unit.T @ unit > limit, axis=1) - 1"),
    ("11.5", "own_row_counted", "by_luck = [0.71, 0.05]"),
    ("11.5", "one_true_neighbour", "by_luck = [0.17, 0.01]"),
]
