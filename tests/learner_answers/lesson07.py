"""Wrong answers as learners write them: (exercise, diagnosis, code)."""


def passes_needed(gap="np.abs(w - v[0]).max()", start="v, 0", end="return passes"):
    return f"""
def passes_needed(v, alpha, tolerance):
    w, passes = {start}
    while {gap} >= tolerance:
        w = vv.ema(w, alpha)
        passes += 1
    {end}"""


LOOKS_ONE_PASS_AHEAD = "np.abs(vv.ema(w, alpha) - v[0]).max()"

WRONG = [
    ("7.1", "fades_to_zero", 'answer = "a"'),
    ("7.1", "order_ignored", 'answer = "b"'),
    ("7.1", "plain_mean", 'answer = "c"'),
    ("7.2", "alpha_swapped", "component = 10 + 0.8**3 * 250"),
    ("7.2", "gap_for_value", "component = 0.2**3 * 250"),
    ("7.2", "one_pass_only", "component = 0.8 * 10 + 0.2 * 260"),
    ("7.2", "value_shrunk", "component = 2.08"),
    ("7.2", "one_pass_too_few", "component = 10 + 0.2**2 * 250"),
    ("7.3", "newest_only", "factor = 1 - 0.8"),
    ("7.3", "last_line_missed", "factor = 0.16 + 0.2"),
    ("7.3", "share_removed", "factor = 0.8**3"),
    ("7.3", "first_gap_counted", "factor = 0.512 + 0.128 + 0.16 + 0.2"),
    ("7.4", "sign_kept", passes_needed(gap="(w - v[0]).max()")),
    ("7.4", "range_for_gap", passes_needed(gap="w.max() - w.min()")),
    ("7.4", "alpha_not_passed", passes_needed().replace("vv.ema(w, alpha)", "vv.ema(w)")),
    ("7.4", "last_component_only", passes_needed(gap="abs(w[-1] - v[0])")),
    ("7.4", "one_pass_too_few", passes_needed(gap=LOOKS_ONE_PASS_AHEAD)),
    ("7.4", "one_pass_too_many", passes_needed(start="v, 1")),
    ("7.4", "smoothed_before_looking", passes_needed(start="vv.ema(v, alpha), 1")),
    ("7.4", "printed", passes_needed(end="print(passes)")),
    ("7.5", "limit_reached", 'answer = "a"'),
    ("7.5", "limit_injective", 'answer = "b"'),
]
