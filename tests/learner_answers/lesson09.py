"""Wrong answers as learners write them: (exercise, diagnosis, code)."""

READ = "def read_back(curve, waves, axes, centre): return "

WRONG = [
    ("9.1", "height_for_cosine", "cosines = [0, -1, 0]"),
    ("9.1", "pi_is_whole_circle", "cosines = [1, -1, 1]"),
    ("9.1", "angles_for_cosines", "cosines = [180, 1.5 * 180, 4 * 180]"),
    ("9.1", "bottom_is_negative", "cosines = [-1, -1, 1]"),
    ("9.1", "left_not_negative", "cosines = [1, 0, 1]"),
    ("9.2", "mixed_term_kept", 'answer = "a"'),
    ("9.2", "zero_and_one_swapped", 'answer = "c"'),
    ("9.2", "squares_dropped", 'answer = "d"'),
    ("9.3", "heights_for_components", "components = [5, 2]"),
    ("9.3", "waves_not_unit", "components = [5 + 1 + 2 + 4, 5 - 1 - 2 + 4]"),
    ("9.3", "alternating_wave", "components = [6, 2.5 - 0.5 + 1 - 2]"),
    ("9.4", "smooth_is_lossless", 'answer = "a"'),
    ("9.4", "loss_adds_distance", 'answer = "b"'),
    ("9.4", "terms_cancel", 'answer = "d"'),
    ("9.5", "centre_forgotten", READ + "axes.T @ waves @ curve"),
    ("9.5", "centre_subtracted", READ + "axes.T @ waves @ curve - centre"),
    ("9.5", "scores_for_vector", READ + "[wave @ curve for wave in waves]"),
    ("9.5", "axes_not_mixed", READ + "centre + axes @ waves @ curve"),
    ("9.5", "waves_mixed_again", READ + "centre + (curve @ waves) @ axes"),
]
