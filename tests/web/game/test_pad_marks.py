"""The words beside a hand's points on the score pad."""


def test_a_nil_that_was_made_is_named_beside_a_set(host, start):
    assert "set, Nil made" in host.read(start("4 3 nil 5/0 13 0 -"))
