"""What a player's card and the review say, and when they start to say it."""

import datetime
import html
import re

import pytest

from scorekeeper.stats.form import form_chart
from scorekeeper.stats.records import percent
from tests.support.pages import words

WIN = "4 3 3 3/4 3 3 3"
LOSS = "3 4 3 3/3 4 3 3"
NIL = "nil 3 6 4/0 3 6 4"


@pytest.fixture
def play(start, store):
    """Stores a game of these hands, which ends with the last."""

    def played(*hands, day="2019-12-06", players="Ann, Ben, Cal, Dee", word="trick", **rules):
        header = f"Title: Game {len(store.listings.all_ids())}\nPlayers: {players}\nWords: {word}s"
        header += f"\nDate: {day}" if day else ""
        return start(*hands, header=header, **{"hands": len(hands), **rules})

    return played


def card(host, *names):
    return host.read("/players/statistics", name=names or "ann")


def test_a_card_claims_nothing_until_three_games_support_it(host, play):
    for missing in ("2 more games", "1 more game"):
        play(NIL)
        shown, locked = card(host).split("Still to unlock")
        assert not re.search("%|Average|Best partner|Nemesis|Streak|Nil|Ups and downs", shown)
        assert f"Win rate, streaks and chart {missing} Best partner {missing} with the same partner" in locked
        assert "%" not in locked + host.read("/players") + host.read("/night") + host.read("/review")
    play(NIL)
    page = card(host)
    assert "Ann 3–0 Won 3 of 3 games 100%" in page
    assert "Best partner Cal Won 3 of 3 together Streak" in page
    assert "Streak Won 3 in a row Best: 3 wins in a row Nil record Made 3 of 3" in page
    assert "unlock" not in page
    assert "Nemesis Ann and Cal Lost 3 of 3 to each" in card(host, "ben")
    assert "Nemesis Ann & Cal Lost 3 of 3 to Ann & Cal" in card(host, "ben", "dee")


def test_an_average_needs_three_games_of_its_own(host, play):
    play(WIN, WIN, WIN)
    play("7 6/7 6")
    play("//Points: 70 60")
    page = card(host)
    assert ("Won 3 in a row" in page, "Average " in page) == (True, False)
    assert "Averages 1 more game scored hand by hand" in page
    play("7 6/7 6")
    assert ("Average bags 0.0 over 5 hands" in card(host), "Average tricks" in card(host)) == (True, False)


def test_a_draw_ends_a_streak_and_an_unfinished_game_does_not(host, play):
    for hands in ([WIN], [WIN], [WIN, f"{LOSS}/End: called"], [WIN]):
        play(*hands, **({"hands": "off"} if len(hands) > 1 else {}))
    play(LOSS, hands="off")
    play(WIN)
    page = card(host)
    assert "4–0–1 Won 4 of 5 games 80%" in page
    assert "Won 2 in a row Best: 2 wins in a row" in page


def test_somebody_who_plays_alone_is_promised_no_partner(host, play):
    play(WIN, teams="solo")
    assert "partner" not in card(host)


def test_a_group_that_says_books_never_sees_tricks(host, play):
    for _ in range(3):
        game = play(WIN, word="book")
    play(WIN, players="Ann, Eli, Fay, Gus")
    play(WIN, word="book", players="Hal, Eli, Fay, Gus")
    host.post(f"{game}/delete", "/history")
    pages = [card(host), *map(host.read, ("/history", "/night", "/players", "/review", "/import", f"{game}/restore"))]
    pages.append(words(host.post("/import", pasted="Us bid,Us took,Them bid,Them took\n7,7,6,6")))
    assert "Average books" in pages[0]
    assert [page for page in pages if "trick" in page.lower()] == []


def test_same_person_as_offers_only_those_who_could_be(host, play):
    play(WIN)
    play(WIN, players="Annie, Ben, Cal, Dee")
    assert "Same person as… Choose a player Annie Merge" in host.read("/players/rename", name="ann")
    assert "Same person" not in host.read("/players/rename", name="ben")


def test_a_review_crowns_nobody_before_three_games(host, play):
    play(WIN)
    play(WIN)
    page = host.read("/review")
    assert "December 2019 2 games. It takes 3" in page
    assert not re.search("Champion|Biggest|Best", page)


def test_a_reviews_awards(host, play):
    play(NIL)
    comeback = play(LOSS, LOSS, NIL)
    play(WIN, players="Ann, Cal, Ben, Dee")
    biggest = play(NIL, NIL)
    play("3 3 3 4/3 3 3 4/End: conceded, Ben", hands="off", players="Eli, Ben, Fay, Dee")
    page = host.read("/review", period="2019-12")
    assert "Champion Ann Won 4 of 4 games" in page
    assert "Best partners Ann & Cal Won 3 of 3 together Nil king Ann Made 4 of 4 Nils" in page
    assert "Biggest comeback Ann & Cal Won from 20 down Biggest win Ann & Cal 320 to 140" in page
    assert "Hottest streak Ann 4 wins in a row Closest win Ann & Ben 70 to 60" in page
    assert all(f'href="{game}"' in host.page("/review").text for game in (comeback, biggest))


def test_ties_are_shared_and_a_period_that_is_not_over_has_only_leaders(host, play):
    for _ in range(3):
        play(WIN, day=datetime.date.today())
    page = host.read("/review")
    assert "In the lead Ann and Cal 3 wins each" in page
    assert ("Biggest win Ann & Cal By 10 points, in 3 games" in page, "Closest" in page) == (True, False)
    play(WIN, day=None)
    assert "after 3 games" in host.read("/review")


def test_the_arrows_pass_over_periods_with_no_games(host, play):
    for day in ("2017-03-31", "2019-01-01", "2019-12-31"):
        play(WIN, day=day)
    play(WIN, day="2019-06-01", hands="off")

    def arrows(period):
        return re.findall(r'period=([\d-]+)" rel="(\w+)"', host.page("/review", period=period).text)

    assert arrows("2019-01") == [("2017-03", "prev"), ("2019-12", "next")]
    assert (arrows("2019"), arrows("2017")) == ([("2017", "prev")], [("2019", "next")])
    assert 'period=2017-03">Month' in host.page("/review", period="2017").text
    assert all("No finished games" in host.read("/review", period=period) for period in ("0001-01", "9999"))


@pytest.mark.parametrize("period", ["0000", "2019-13", "19", "２０１９", "December"])
def test_a_period_that_is_none_is_refused(host, period):
    response = host.get("/review", query_string={"period": period})
    assert (response.status_code, "Choose a month like" in words(response)) == (422, True)


@pytest.mark.parametrize("path", ["/night", "/review", "/players/statistics?name=ann"])
def test_share_leads_to_a_picture_with_the_names_and_the_record(host, play, path):
    for hand in (WIN, NIL, LOSS):
        play(hand)
    (address,) = re.findall(r'href="([^"]+)" data-picture', host.page(path).text)
    drawing = host.page(html.unescape(address)).text.partition('class="drawing"')[2]
    assert all(part in drawing for part in ('width="1080"', ">Ann<", ">2–1<"))


def test_only_all_is_100_percent_and_only_none_is_0():
    assert [percent(part, 400) for part in (0, 1, 50, 399, 400)] == [0, 1, 13, 99, 100]


@pytest.mark.parametrize("results", ["DDD", "WLW", "W" * 1001 + "L" * 2000 + "WD"])
def test_a_chart_keeps_its_peak_its_low_and_its_end_inside_the_frame(results):
    chart = form_chart(results, 340, 150)
    points = [tuple(map(float, point.split(","))) for point in chart.line.split()]
    assert len(points) < 160
    assert all(0 <= x <= 340 and 0 <= y <= 150 for x, y in points)
    assert {y for y, _ in chart.levels} - {chart.zero} <= {y for _, y in points}
    assert (points[-1], chart.now) == (chart.dots[-1][:2], results.count("W") - results.count("L"))


def test_a_night_is_shared_by_all_who_have_the_most_wins(host, play):
    play(WIN)
    play(LOSS, players="Eli, Ben, Fay, Dee")
    play(WIN, players="Gus, Ben, Seat 3, Dee")
    page = host.read("/night")
    assert "Most wins A 5-way tie 1 win each" in page
    assert "1 Ben 1–2" in page
