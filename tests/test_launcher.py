import pytest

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
