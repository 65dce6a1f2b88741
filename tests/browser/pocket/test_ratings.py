"""openskill is compiled on a computer, and a phone has only its Python."""

import zipfile

from tests.support.simulated_club import play_a_season


def test_a_phone_works_out_the_same_ratings(site, device, store):
    assert "openskill/__init__.pyc" in zipfile.ZipFile(site / "libraries.zip").namelist(), "Install Scorekeeper again."
    play_a_season(store, seed=0, players=12, games=100, among_equals=0)
    phone = device.launch(store.folder.database)
    phone.go("/ratings")
    shown = phone.page.locator(".records .count b").all_inner_texts()
    assert shown == [str(player.rating) for player in store.ratings.players()]
