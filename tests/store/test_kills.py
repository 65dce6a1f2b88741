from benchmarks.kills import kill_in_mid_write


def test_what_was_acknowledged_survives_kill_9(tmp_path):
    tally = kill_in_mid_write(tmp_path, 5)
    assert (tally["lost"], tally["doubled_or_missing"], tally["damaged"]) == (0, 0, 0)
    assert tally["acknowledged"] > 0
