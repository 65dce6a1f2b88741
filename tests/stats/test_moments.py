import pytest

from scorekeeper.stats.moments import moments_of
from tests.support.records import sheet_of


@pytest.mark.parametrize(
    ("hands", "options", "moments"),
    [
        (["7 6/7 6"], {}, []),
        (["4 3 nil 5/5 3 0 5"], {}, [("Cal made Nil!", 100)]),
        (["4 3 bn 5/4 3 1 5"], {}, [("Cal's blind Nil got busted", -200)]),
        (["7 6/6 7"], {}, [("Ann & Cal got set", -70)]),
        (["10 3/9 4"], {"ten_made": 200, "ten_set": 200}, [("Ann & Cal got set", -200)]),
        (["10 3/10 3"], {"ten_made": 200}, [("Ann & Cal made 10!", 200)]),
        (["b6 5/7 6"], {"bidding": "team", "blind_min": 6, "blind_deficit": 0}, [("Ann & Cal made blind 6!", 120)]),
        (["4 3 nil 5//Thrown in"], {}, []),
        (
            ["5 5/8 5", "4 3 nil 5/11 1 0 1"],
            {},
            [("Cal made Nil!", 100), ("Ann & Cal hit 10 bags", -100), ("Ben & Dee got set", -80)],
        ),
    ],
)
def test_a_nil_a_set_and_a_bag_penalty_each_get_a_moment_with_their_points(hands, options, moments):
    row = sheet_of(*hands, **options).rows[-1]
    assert [(moment.text, moment.points) for moment in moments_of(row)] == moments
