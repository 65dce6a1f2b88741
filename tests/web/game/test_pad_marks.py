"""The words beside a hand's points on the score pad."""


def test_a_nil_that_was_made_is_named_beside_a_set(host, start):
    assert "set, Nil made" in host.read(start("4 3 nil 5/0 13 0 -"))


def test_only_the_team_that_reneged_is_marked_with_a_penalty(host, start):
    page = host.read(start("5 7/5 8/Penalty: Ben, renege"))
    assert "took 5 +50 their penalty 50 bid 7, took 8 −70 set, penalty" in page
