"""Wrong answers as learners write them: (exercise, diagnosis, code)."""

RANK = """
def true_rank(vectors, pictures, i):
    seen = np.linalg.norm(pictures - pictures[i], axis=1)
    true = np.linalg.norm(vectors - vectors[i], axis=1)
    return """
SHARE = "def share_in_common(true, seen): return "

WRONG = [
    ("8.1", "one_pass_only", "factor = 1.75 / 0.25"),
    ("8.1", "factors_added", "factor = 7 + 7"),
    ("8.1", "previous_error_ignored", "factor = 4 * 4"),
    ("8.1", "steady_error", "factor = ((1 - 0.75) / 0.25) ** 2"),
    ("8.1", "always_nineteen", "factor = 19**2"),
    ("8.2", "distance_needs_order", 'answer = "a"'),
    ("8.2", "cosine_needs_order", 'answer = "b"'),
    ("8.2", "smoothing_ignores_order", 'answer = "d"'),
    ("8.3", "share_lost", "share = 3 / 4"),
    ("8.3", "neighbours_mutual", "share = 2 / 4"),
    ("8.3", "count_for_share", "share = 1"),
    ("8.4", "place_by_place", SHARE + "sum(true == seen) / len(true)"),
    ("8.4", "sorted_places", SHARE + "np.equal(sorted(true), sorted(seen)).mean()"),
    ("8.4", "count_for_share", SHARE + "len(set(true) & set(seen))"),
    ("8.5", "own_neighbour", RANK + "(true < true[seen.argmin()]).sum()"),
    ("8.5", "row_for_rank", RANK + "seen.argsort()[1]"),
    ("8.5", "roles_swapped", RANK + "(seen < seen[true.argsort()[1]]).sum()"),
    ("8.5", "itself_ranked", RANK + "(true <= true[seen.argsort()[1]]).sum()"),
    ("8.5", "rank_from_zero", RANK + "list(true.argsort()[1:]).index(seen.argsort()[1])"),
]
