"""Wrong answers as learners write them: (exercise, diagnosis, code)."""

WRONG = [
    ("0.1", "added_for_multiplied", "count = 771"),
    ("0.1", "one_sentence_only", "count = 768"),
    ("0.1", "text", 'count = "2304"'),
    ("0.2", "counted_from_one", 'answer = "a"'),
    ("0.2", "counted_from_one", 'answer = "d"'),
    ("0.2", "end_included", 'answer = "c"'),
    ("0.2", "not_a_choice", "answer = [5, 7]"),
    ("0.3", "printed", "def halfway(a, b): print((a + b) / 2)"),
    ("0.3", "brackets_missing", "def halfway(a, b): return a + b / 2"),
    ("0.3", "not_halved", "def halfway(a, b): return a + b"),
    ("0.4", "subtracted_backwards", "def above_average(marks): return marks.mean() - marks"),
    ("0.4", "average_only", "def above_average(marks): return sum(marks) / len(marks)"),
    ("0.4", "example_count", "def above_average(marks): return marks - sum(marks) / 3"),
    ("0.4", "example_average", "def above_average(marks): return marks - 70"),
    ("0.4", "error", "def above_average(marks): return marks - marks.mean"),
]
