import datetime
import io
import re
from contextlib import closing

import pytest

from scorekeeper.practice.journey.lessons import LESSONS
from scorekeeper.store import Store
from scorekeeper.store.backup_contents import read_backup
from scorekeeper.store.database import backups
from scorekeeper.store.practice import HOST
from scorekeeper.sync.backups import BackupPlan, add_backup
from scorekeeper.web.practice import menus
from tests.support import FIXTURES
from tests.support.pages import words


@pytest.fixture
def set_day(monkeypatch):
    def to(day):
        monkeypatch.setattr(menus, "local_today", lambda: datetime.date(2027, 3, day))

    return to


def test_the_daily_deal_is_played_once_against_expert_and_builds_a_streak(host, sit, set_day):
    set_day(1)
    learner = sit(host, "daily")
    while not learner.offered("card"):
        learner.move()
    learner.do("hint")
    learner.do("hint")
    learner.move()
    learner.do("undo", 422)
    assert "Expert, in your seat" in words(learner.finish())
    assert host.post("/practice/daily", "/practice").location == "/practice/daily"
    assert re.search(r"Mar 1, 2027: me \S+, Expert \S+, 1 hint\. Streak: 1 day\.", host.read("/practice/daily"))

    set_day(2)
    learner = sit(host, "daily")
    learner.move()
    set_day(3)
    assert "Finish yesterday's deal" in host.read("/practice/daily")
    sit(host, "daily").finish()
    assert re.search("2-day streak.*Play today's deal", host.read("/practice/daily"))
    set_day(4)
    assert "running" not in host.read("/practice/daily")


def test_the_daily_deal_keeps_the_others_reasons_until_it_is_over(host, sit):
    reasons = []
    for learner in (sit(host, "daily"), sit(host)):
        while "show:last" not in learner.offered():
            learner.move()
        reasons.append(len(re.findall(r"<p><b>\w+:</b>", learner.do("show:last").text)))
    assert reasons == [0, 3]


def test_a_passed_lesson_stays_passed_and_leads_to_the_next(host, sit):
    assert re.search("Goal reached.*Next: Win cheaply", words(sit(host, "lesson", name="follow-suit").finish()))
    sit(host, "lesson", name="follow-suit")
    assert re.search(r"1\. Follow suit passed .* 2\. Win cheaply next", host.read("/practice/journey"))
    assert "Continue" in host.read("/practice/journey/follow-suit")
    assert host.get("/practice/journey/juggling").status_code == 404


def test_a_lesson_says_at_once_that_its_goal_is_missed_and_can_start_again(host, sit):
    learner = sit(host, "lesson", name="blind-nil")
    assert "Goal missed. You looked before you bid." in words(learner.do("look"))
    assert "Goal missed" not in words(learner.do("again"))
    assert learner.offered("bid") == ["bid:bn"]
    assert "in the middle of “Bid blind”" in host.read("/practice/journey/nil")


def test_a_game_that_sets_can_lose_shows_them(host, sit):
    assert "0 of 2 sets" in words(sit(host, rules="tournament", length="game").page)


def test_after_a_hand_come_its_costliest_choices_and_every_players_reasons(host, sit):
    learner = sit(host, "lesson", name="counting")
    learner.do("bid:10")
    learner.finish()
    review = host.read("/practice/lesson/review")
    assert re.search(r"Your bid Costs about \d+ points, on average You bid 10\. Better: [345]", review)
    tricks = [host.page("/practice/lesson/replay", trick=number).text for number in range(1, 14)]
    assert {page.count('class="why"') for page in tricks} == {3}
    assert host.get("/practice/lesson/replay?trick=14").status_code == 422


def test_learn_spades_covers_the_whole_game_and_links_every_lesson(host):
    page = host.page("/learn", rules="jokers")
    assert set(re.findall(r'href="/practice/journey/([\w-]+)"', page.text)) == set(LESSONS)
    assert {"Winning the game", "Blind bids", "The board", "Jokers"} < set(re.findall("<h2>(.*?)</h2>", page.text))
    assert re.search("How this table plays.*big joker.*books", words(page))


def test_progress_goes_along_in_a_backup_but_never_joins_somebody_elses(host, store, sit, tmp_path):
    sit(host, "lesson", name="follow-suit").finish()
    store.backups.keep_up()
    (backup,) = store.folder.backups()
    with closing(Store(tmp_path / "new phone")) as new:
        assert add_backup(new, read_backup(backup), {})[1] == "Practice: its lessons and daily deals."
        assert list(new.practices.results(HOST, "lesson")) == ["follow-suit"]
        with new.connections.writing() as db:
            db.execute("UPDATE practice_results SET name = 'nil'")
        assert not BackupPlan(new, read_backup(backup)).has_news


def test_a_backup_of_practice_alone_does_not_read_as_empty(host, store, sit):
    sit(host, "lesson", name="follow-suit").finish()
    backup = host.get("/backup").data
    with store.connections.writing() as db:
        db.execute("DELETE FROM practice_results")
    preview = host.read(host.post("/backups/upload", "/backups", backup=(io.BytesIO(backup), "phone.db")).location)
    assert re.search("Add this practice. Your file has no games, but it has practice.*Add its practice", preview)


def test_practice_that_was_stored_in_the_first_form_still_opens(host, store, set_day):
    backups.restore(store.folder, FIXTURES / "database-6.db")
    set_day(1)
    assert re.search("Continue Hand 2 vs Medium.*1 of 15 passed.*1-day streak", host.read("/practice"))
    table = host.page("/practice/quick/table")
    assert ("cloth-winter" in table.text, table.text.count('value="card:')) == (True, 11)
    assert "Expert beat you by 9" in host.read("/practice/daily/table")
    assert "Goal reached" in host.read("/practice/lesson/table")


def test_learn_leads_to_every_way_of_learning_with_a_lesson_in_progress_first(host, sit):
    sit(host, "lesson", name="nil")
    page = host.page("/practice").text
    addresses = [
        "/practice/lesson/table",
        "/learn",
        "/practice/journey",
        "/practice/daily",
        "/coach",
        "/practice/quick",
    ]
    assert re.findall(r'(?:href|action)="([^"]+)"', page.partition("<main")[2])[:6] == addresses
