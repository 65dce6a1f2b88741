from tests.support.kills import kill_while_tapping


def test_what_was_acknowledged_survives_kill_9(tmp_path):
    tally = kill_while_tapping(tmp_path, 5)
    assert (tally["lost"], tally["doubled_or_missing"], tally["damaged"]) == (0, 0, 0)
    assert tally["acknowledged"] > 0
