from lessonkit.runtimes.warmup import warm_up


def test_only_a_missing_package_goes_unmentioned(tmp_path, monkeypatch, capsys):
    (tmp_path / "broken_sdk.py").write_text("1 / 0")
    monkeypatch.syspath_prepend(tmp_path)
    warm_up(["absent_sdk", "broken_sdk"])
    [line] = capsys.readouterr().err.splitlines()
    assert line.startswith("lessonkit could not load broken_sdk ahead")
