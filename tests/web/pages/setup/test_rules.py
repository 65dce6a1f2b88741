from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.engine.rules.setting_texts import setting_texts
from tests.support.pages import words


def test_switching_preset_in_mid_game_leaves_the_first_hand_as_it_was_played(host, start):
    game = start("7 6/7 6")
    page = host.get(f"{game}/rules?rules=jokers").text
    assert '"no" selected' in page.partition('id="rule-first_hand_bids_itself"')[2].partition("</select>")[0]
    assert "must stay as it was" in words(
        host.post(f"{game}/rules", do="preview", refused=422, **{"rule.first_hand_bids_itself": "yes"})
    )


def test_changing_the_rules_shows_both_scores_then_logs_it(host, start, loaded):
    game, change = start("4 3 nil 5/5 3 0 5"), {"rule.nil": "50"}
    assert "Ann & Cal 141 91" in words(host.post(f"{game}/rules", do="preview", **change))
    assert loaded(game).sheet.totals == (141, 80)
    host.post(f"{game}/rules", do="apply", **change)
    assert (loaded(game).sheet.totals, loaded(game).stamps[-1].text) == ((91, 80), "Rule changed: nil 100 → 50")
    assert "does not fit hand 1" in words(host.post(f"{game}/rules", do="apply", refused=422, **{"rule.nil": ""}))
    host.post(f"{game}/tap", game, key="undo")
    assert loaded(game).sheet.totals == (141, 80)


def test_house_rules_are_saved_reused_and_deleted(host, loaded, store):
    typed = {f"rule.{name}": text for name, text in setting_texts(PRESETS["jokers"].rules).items() if " 3" not in text}
    host.post("/games/new", do="save", editing="standard", save_as="Lake", **typed)
    game = host.post("/games/new", rules="Lake").location
    host.post("/rules/delete", "/rules", name="Lake")
    assert (loaded(game).game.table.rules, store.house_rules.all()) == (PRESETS["jokers"].rules, {})
