"""examples/digits.py."""

import pytest


@pytest.mark.long
def test_the_lstm_learns_to_read_digits_it_has_not_seen(monkeypatch, capsys):
    example = pytest.importorskip("examples.digits")
    monkeypatch.setattr("sys.argv", ["digits.py"])
    example.main()
    verdict, accuracy = capsys.readouterr().out.splitlines()[-1].split(": ")
    assert verdict == "accuracy on 359 held-out images"
    assert float(accuracy.rstrip("%")) > 95
