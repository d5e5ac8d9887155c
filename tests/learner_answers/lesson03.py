"""Wrong answers as learners write them: (exercise, diagnosis, code)."""

COSINE = "def cosine(a, b): return "
SEARCH = "def best_match(query, table): return "

WRONG = [
    ("3.1", "no_square_root", "distance = 25"),
    ("3.1", "gaps_added", "distance = 2 + 4 + 2 + 1"),
    ("3.1", "lengths_subtracted", "distance = 26**0.5 - 21**0.5"),
    ("3.2", "close_shadows_trusted", 'answer = "a"'),
    ("3.2", "close_shadows_trusted", 'answer = "c"'),
    ("3.2", "nothing_trusted", 'answer = "d"'),
    ("3.3", "counted_from_one", "w = [-2, -2, 0, 4, 10]"),
    ("3.3", "doubled_for_squared", "w = [0, -1, -2, -3, -4]"),
    ("3.4", "dot_product_only", "similarity = -2"),
    ("3.4", "lengths_added", "similarity = -0.25"),
    ("3.4", "no_square_root", "similarity = -0.009"),
    ("3.4", "sign_reversed", "similarity = 0.133"),
    ("3.4", "sign_dropped", "similarity = 0.667"),
    ("3.5", "length_multiplied", COSINE + "a @ b / (np.linalg.norm(a) / np.linalg.norm(b))"),
    ("3.5", "one_length_only", COSINE + "(a @ b) / np.linalg.norm(a)"),
    ("3.5", "products_not_added", COSINE + "a * b / np.linalg.norm(a) / np.linalg.norm(b)"),
    ("3.5", "called_helper", COSINE + "vv.cosine_similarity(a, b)"),
    ("3.6", "dot_product_only", SEARCH + "np.argmax([query @ row for row in table])"),
    ("3.6", "nearest_tip", SEARCH + "np.argmin([np.linalg.norm(query - row) for row in table])"),
    ("3.6", "smallest_cosine", SEARCH + "vv.cosine_similarity(query, table).argmin()"),
    ("3.6", "row_for_index", SEARCH + "max(table, key=lambda r: vv.cosine_similarity(query, r))"),
    ("3.6", "score_for_index", SEARCH + "max(vv.cosine_similarity(query, row) for row in table)"),
]
