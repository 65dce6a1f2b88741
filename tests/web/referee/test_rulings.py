from datetime import UTC, datetime, timedelta

import pytest

from scorekeeper.store import entries
from tests.support.offline import OfflinePhone
from tests.support.pages import Fields, words
from tests.support.records import PLAYERS, game_of
from tests.support.tapping import confirmed

EVIDENCE = "Trick: AH 2C 5H 6H\nShows Seat 2: 2H"
RENEGE = {"who": 2, "suit": "H", "given": "9H 5S 7H"}


def test_rulings_need_a_reason_and_can_be_withdrawn(host, start, loaded):
    game, adjust = start("7 6/7 6"), {"seat": 1, "offence": "adjust", "points": "-30"}
    assert "needs a reason" in words(host.post(f"{game}/ruling", game, refused=422, **adjust))
    host.post(f"{game}/ruling", game, **adjust, reason="late")
    assert loaded(game).sheet.totals == (70, 30)
    host.post(f"{game}/hands/1", withdraw=0)
    assert loaded(game).sheet.totals == (70, 60)


def test_a_forfeit_in_mid_hand_ends_the_game(host, start, loaded):
    game = start("7 6/7 6", "7 6", renege="game")
    host.post(f"{game}/ruling", game, seat=0, offence="renege")
    assert (loaded(game).sheet.outcome.end, loaded(game).sheet.outcome.winner) == ("forfeit", 1)
    assert "forfeited" in host.read(game)
    host.post(f"{game}/hands/2", withdraw=0)
    assert loaded(game).game == game_of("7 6/7 6", "7 6", renege="game")


def test_a_penalty_keeps_its_evidence_to_itself(host, start, loaded):
    game = start("7 6/7 6")
    host.post(f"{game}/ruling", game, seat=1, offence="renege", cards=EVIDENCE)
    assert "Ben reneged" not in words(confirmed(host, f"{game}/settle/replay"))
    assert "Held later by Ben" in host.read(f"{game}/hands/1")
    host.post(f"{game}/hands/1", withdraw=0)
    assert loaded(game).game == game_of("7 6/7 6")


def test_withdrawing_a_penalty_leaves_the_cards_that_were_kept(host, start, loaded):
    game = start("7 6/7 6")
    host.post(f"{game}/cards", game, cards=EVIDENCE, hand=1)
    host.post(f"{game}/ruling", game, seat=1, offence="renege", cards=EVIDENCE)
    host.post(f"{game}/hands/1", withdraw=0)
    assert "Ben reneged" in words(confirmed(host, f"{game}/settle/replay"))


def test_a_renege_in_the_kept_cards_that_was_already_penalized_is_marked_as_a_repeat(host, start):
    two = ("Trick ? (Ben): 9H 5S KH 2H", "Trick ? (Ann): AH 3H 7H 4H")
    game = start("/".join(["7 6/7 6", *two, "Penalty: Cal, renege", *(f"Evidence: {line}" for line in two)]))
    assert "already has that penalty" in words(confirmed(host, f"{game}/settle/replay"))


def test_a_renege_after_a_thrown_in_deal_belongs_to_the_hand_in_play(host, start, loaded):
    game = start("//Thrown in", header=f"Rules: jokers\n{PLAYERS}")
    offer = confirmed(host, f"{game}/settle/renege", **RENEGE)
    assert Fields(offer).of("hand") == ["2"]
    assert Fields(offer).options["hand"] == ["2", "1"]
    assert "so this would cost nothing there" in words(confirmed(host, f"{game}/settle/renege", **RENEGE, hand=1))


@pytest.mark.parametrize(("play_took", "since", "hand"), [(300, 600, "1"), (5, 20, "1"), (5, 600, "2")])
def test_a_table_that_keys_its_bids_after_play_is_in_the_next_hand(host, store, monkeypatch, play_took, since, hand):
    def at(seconds_ago):
        moment = datetime.now(UTC) - timedelta(seconds=seconds_ago)
        monkeypatch.setattr(entries, "now", moment.isoformat)

    at(since + play_took)
    game = store.games.create(game_of(), "new", "host")
    OfflinePhone(store, game).tap("3 3 3 3").send()
    at(since)
    OfflinePhone(store, game).tap("7").send()
    assert Fields(confirmed(host, f"/games/{game}/settle/renege", **RENEGE)).of("hand") == [hand]


def test_a_false_call_is_pinned_on_nobody_until_somebody_is_chosen(host, start):
    page = host.page(f"{start('7 6/7 6')}/ruling", offence="false_call")
    assert (Fields(page).options["seat"][0], Fields(page).values.get("seat", "")) == ("", "")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ({"seat": 1, "offence": "adjust", "points": "", "reason": "late"}, "Say how many points"),
        ({"seat": 1, "offence": "adjust", "points": "0", "reason": "late"}, "Say how many points"),
        ({"seat": "", "offence": "renege"}, "Say who it is for"),
    ],
)
def test_a_preview_says_what_is_missing(host, start, typed, message):
    assert message in host.read(f"{start('7 6/7 6')}/ruling", **typed)


def test_a_ruling_is_previewed_with_its_form_as_it_was_filled_in(host, start):
    typed = {"seat": "1", "hand": "1", "offence": "adjust", "points": "-30", "reason": "late"}
    page = host.page(f"{start('7 6/7 6', '7 6/7 6')}/ruling", **typed)
    assert ("Ben & Dee 120 90" in words(page), Fields(page).of(*typed)) == (True, list(typed.values()))


def test_a_ruling_that_names_no_offence_or_no_seat_is_refused(host, start):
    game = start("7 6/7 6")
    assert "Say how many points" in words(host.post(f"{game}/ruling", game, seat=1, refused=422))
    assert "Choose a seat" in words(host.post(f"{game}/ruling", game, seat=4, offence="renege", refused=422))
