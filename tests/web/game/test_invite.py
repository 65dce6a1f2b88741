from tests.web.conftest import Person


def test_invite_on_the_home_page_leads_to_a_games_codes_and_folds_the_hosts_away(lan, start):
    host = Person(lan, lan.extensions["scorekeeper"].host_token)
    assert "Start a game first" in host.read("/phones")
    game = start()
    shown, _, folded = host.page("/phones").text.partition("<details >")
    assert (f'href="{game}/share"' in shown, "/join/" in shown, "/join/" in folded) == (True, False, True)
