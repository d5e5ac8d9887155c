"""Wrong answers as learners write them: (exercise, diagnosis, code)."""


def my_ema(
    make="np.zeros(len(v))", first="v[0]", step="alpha * w[i - 1] + (1 - alpha) * v[i]", start=1
):
    return f"""
def my_ema(v, alpha):
    w = {make}
    w[0] = {first}
    for i in range({start}, len(v)):
        w[i] = {step}
    return w"""


def smooth_often(turns, source):
    return f"""
def smooth_often(v, alpha, times):
    w = v
    for _ in range({turns}):
        w = vv.ema({source}, alpha)
    return w"""


WRONG = [
    ("4.1", "alpha_swapped", "smoothed = [10, 26, 9.2]"),
    ("4.1", "started_from_zero", "smoothed = [2, 7.6, 7.08]"),
    ("4.1", "first_left_at_zero", "smoothed = [0, 6, 5.8]"),
    ("4.1", "previous_input", "smoothed = [10, 14, 25]"),
    ("4.1", "bath_alpha", "smoothed = [10, 12, 11.3]"),
    ("4.2", "bath_alpha", my_ema(step="0.9 * w[i - 1] + 0.1 * v[i]")),
    ("4.2", "alpha_swapped", my_ema(step="alpha * v[i] + (1 - alpha) * w[i - 1]")),
    ("4.2", "started_from_zero", my_ema(start=0)),
    ("4.2", "first_left_at_zero", my_ema(first="0")),
    ("4.2", "previous_input", my_ema(step="alpha * v[i - 1] + (1 - alpha) * v[i]")),
    ("4.2", "integer_truncation", my_ema(make="v.copy()")),
    ("4.2", "integer_truncation", my_ema(make="np.zeros_like(v)")),
    ("4.2", "integer_truncation", my_ema(make="v")),
    ("4.2", "changed_input", my_ema(make="np.asarray(v, dtype=float)")),
    ("4.2", "returned_in_loop", my_ema().replace("return w", "    return w")),
    ("4.2", "printed", my_ema().replace("return w", "print(w)")),
    ("4.2", "no_return", my_ema().replace("return w", "")),
    ("4.2", "called_helper", "def my_ema(v, alpha): return vv.ema(v, alpha)"),
    ("4.3", "alpha_swapped", 'answer = "a"'),
    ("4.3", "plain_mean", 'answer = "b"'),
    ("4.3", "previous_input", 'answer = "c"'),
    ("4.4", "alpha_swapped", "weight = 0.032"),
    ("4.4", "entered_whole", "weight = 0.64"),
    ("4.4", "index_for_age", "weight = 0.1024"),
    ("4.4", "one_step_short", "weight = 0.16"),
    ("4.5", "one_pass_too_few", smooth_often("1, times", "w")),
    ("4.5", "restarted_each_pass", smooth_often("times", "v")),
    ("4.5", "one_pass_too_many", smooth_often("times + 1", "w")),
]
