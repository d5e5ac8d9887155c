import subprocess
import sys

import pytest

import start
from vecviz_lesson.launcher import NOTEBOOKS, main


def test_a_second_run_keeps_the_learners_work_and_restores_what_is_missing(tmp_path, capsys):
    folder = tmp_path / "私の lessons"
    main([str(folder), "--copy-only"])
    originals = sorted(path.relative_to(NOTEBOOKS) for path in NOTEBOOKS.glob("*/*.ipynb"))
    assert sorted(path.relative_to(folder) for path in folder.glob("*/*")) == originals

    worked_on, deleted = folder / originals[0], folder / originals[1]
    worked_on.write_text("my answers")
    deleted.unlink()
    main([str(folder), "--copy-only"])
    assert worked_on.read_text() == "my answers"
    assert deleted.read_bytes() == (NOTEBOOKS / originals[1]).read_bytes()
    assert "(1 newly copied)" in capsys.readouterr().out


def test_a_file_in_place_of_the_folder_is_named(tmp_path):
    (tmp_path / "taken").write_text("notes")
    with pytest.raises(SystemExit, match="cannot be copied to .*taken"):
        main([str(tmp_path / "taken"), "--copy-only"])


@pytest.mark.parametrize("arguments", [["--port", "8889"], ["my", "lessons"], ["--lang", "ja"]])
def test_an_unclear_command_makes_no_folder(arguments, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit):
        main([*arguments, "--copy-only"])
    assert "is not understood" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


def test_a_copy_that_runs_out_of_room_leaves_no_half_lesson(tmp_path):
    pytest.importorskip("resource")
    code = (
        "import resource; from vecviz_lesson.launcher import main;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)); main()"
    )
    command = [sys.executable, "-c", code, tmp_path, "--copy-only"]
    assert "cannot be copied" in subprocess.run(command, capture_output=True, text=True).stderr
    assert list(tmp_path.glob("*/*")) == []


def test_start_asks_for_the_tested_versions_only_where_they_have_wheels(monkeypatch, capsys):
    monkeypatch.setattr(start, "NEWEST_PYTHON", sys.version_info[:2])
    assert "requirements.txt" in start.choose_packages("course")
    monkeypatch.setattr(start, "NEWEST_PYTHON", (3, 10))
    assert "requirements.txt" not in start.choose_packages("course")
    assert "latest versions" in capsys.readouterr().out
    with pytest.raises(SystemExit, match="Python 3.10 or older"):
        start.choose_packages("tests")
