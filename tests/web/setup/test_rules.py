import pytest

from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.setting_texts import setting_texts
from scorekeeper.engine.rules.settings import SETTINGS
from tests.support.pages import Fields, words


def test_switching_preset_in_mid_game_leaves_the_first_hand_as_it_was_played(host, start):
    game = start("7 6/7 6")
    page = host.get(f"{game}/rules?rules=jokers").text
    assert '"no" selected' in page.partition('id="rule-first_hand_bids_itself"')[2].partition("</select>")[0]
    assert "too late to change" in words(
        host.post(f"{game}/rules", do="preview", refused=422, **{"rule.first_hand_bids_itself": "yes"})
    )


def test_changing_the_rules_shows_both_scores_then_logs_it(host, start, loaded):
    game, change = start("4 3 nil 5/5 3 0 5"), {"rule.nil": "50"}
    assert "Ann & Cal 141 91" in words(host.post(f"{game}/rules", do="preview", **change))
    assert loaded(game).sheet.totals == (141, 80)
    host.post(f"{game}/rules", do="apply", **change)
    assert loaded(game).sheet.totals == (91, 80)
    assert loaded(game).stamps[-1].text == "Rule changed: What is Nil worth? 100 → 50"
    assert "does not fit hand 1" in words(host.post(f"{game}/rules", do="apply", refused=422, **{"rule.nil": ""}))
    host.post(f"{game}/tap", game, key="undo")
    assert loaded(game).sheet.totals == (141, 80)


def test_house_rules_are_saved_reused_and_deleted(host, loaded, store):
    typed = {f"rule.{name}": text for name, text in setting_texts(PRESETS["jokers"].rules).items() if " 3" not in text}
    host.post("/games/new", do="save", editing="standard", save_as="Lake", **typed)
    game = host.post("/games/new", rules="Lake").location
    host.post("/rules/delete", "/rules", name="Lake")
    assert (loaded(game).game.table.rules, store.house_rules.all()) == (PRESETS["jokers"].rules, {})


@pytest.mark.parametrize("action", ["start", "enter", "save"])
def test_named_rules_are_saved_whichever_button_is_pressed(host, store, action):
    host.post("/games/new", do=action, editing="standard", save_as="smith family", **{"rule.target": "300"})
    assert store.house_rules.all()["smith family"].target == 300


def test_changing_saved_rules_keeps_their_name_as_it_was_typed(host, store):
    store.house_rules.save("smith family", PRESETS["casual"].rules)
    fields = Fields(host.page("/games/new", rules="smith family", edit=1)).values
    saved = host.post("/games/new", **{**fields, "rule.target": "300", "do": "save"})
    game = host.post("/games/new", **Fields(saved).values).location
    assert {name: rules.target for name, rules in store.house_rules.all().items()} == {"smith family": 300}
    assert all("smith family" in host.read(path) for path in ("/rules", game, f"{game}/settle/rulebook"))


def test_rules_can_be_saved_from_a_game(host, start, store):
    game = start("7 6/7 6", target=300)
    host.post(f"{game}/rules", do="save", save_as="Lake")
    assert (store.house_rules.all()["Lake"].target, "Lake" in host.read(game)) == (300, True)


def test_the_editor_shows_few_questions_until_the_rest_are_asked_for(host):
    shown, _, folded = host.page("/games/new", edit=1).text.partition("More rules")
    assert (shown.count('class="question"'), folded.count('class="question"')) == (7, len(SETTINGS) - 8)


def test_saved_rules_that_are_changed_for_one_game_keep_their_name_and_stay_saved(host, store):
    host.post("/games/new", do="save", editing="standard", save_as="Smiths", **{"rule.target": "300"})
    game = host.post("/games/new", do="start", rules="Smiths", editing="Smiths", **{"rule.hands": "2"}).location
    assert "Smiths, changed: game to 300" in host.read(game)
    assert ("(Smiths, changed)" in host.read("/games/new"), store.house_rules.all()["Smiths"].hands) == (True, None)
    preview = host.post(f"{game}/rules", do="preview", save_as="smiths", **{"rule.nil": "60"})
    assert "take the place of your saved “Smiths”" in preview.text
