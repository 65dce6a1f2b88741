import datetime
import re

import pytest

from scorekeeper.practice import daily
from tests.support.practicing import advised, played_out

DAY = datetime.date(2027, 1, 1)


def test_a_dates_cards_never_change():
    """Two releases, or two devices, must deal the same."""
    dealt = daily.daily_deal(DAY)
    assert (" ".join(dealt.dealt[0]), dealt.game.dealer) == ("AS 9S 7S 7H 6H 3H 9C 7C 2C 8D 7D 4D 3D", 2)


def test_every_day_has_a_whole_pack_and_cards_of_its_own():
    deals = [daily.daily_deal(DAY + datetime.timedelta(days)).dealt for days in range(400)]
    assert len({hands[0] for hands in deals}) == len(deals)
    assert {len({card for hand in hands for card in hand}) for hands in deals} == {52}


def test_taking_every_hint_matches_expert():
    played = played_out(daily.daily_deal(DAY), advised())
    assert daily.awaits_par(played)
    compared = daily.with_par(played)
    assert (daily.awaits_par(compared), daily.DailyResult.of(compared).verdict) == (False, "You matched Expert")


@pytest.mark.parametrize(
    ("days_ago", "streak"), [((), 0), ((0,), 1), ((1, 2), 2), ((0, 1, 2, 4), 3), ((2, 3), 0), ((-1, 0), 1)]
)
def test_a_streak_lasts_until_a_whole_day_is_missed(days_ago, streak):
    assert daily.streak({DAY - datetime.timedelta(days) for days in days_ago}, DAY) == streak


def test_the_line_to_share_has_only_the_day_the_scores_and_the_streak():
    line = daily.DailyResult(-21, 40, 2).line_to_share(DAY, 3)
    assert line == "♠ Scorekeeper daily deal, Jan 1, 2027: me −21, Expert +40, 2 hints. Streak: 3 days."
    assert not re.search(r"bid|took|Nil", line)
