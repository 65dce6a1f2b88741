from tests.support.kills import kill_while_drawing, kill_while_tapping


def test_what_was_acknowledged_survives_kill_9(tmp_path):
    tally = kill_while_tapping(tmp_path, 5)
    assert (tally["lost"], tally["doubled_or_missing"], tally["damaged"]) == (0, 0, 0)
    assert tally["acknowledged"] > 0


def test_a_kill_in_mid_draw_leaves_the_whole_round_or_none_of_it(tmp_path):
    tally = kill_while_drawing(tmp_path, 4, teams=12)
    assert (tally["broken"], tally["whole"] + tally["none"]) == (0, 4)
