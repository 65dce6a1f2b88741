"""Which role each route needs, written out apart from the app, and a walk through all of them."""

import re

FOR_ANY_LINK = {
    *("home.page", "home.version", "game.page", "game.version", "game.strip", "game.board", "game.history"),
    *("corrections.hand", "share.share", "replay.page", "replay.paste", "coach.page", "learn.page"),
    *("next_game.page", "score.page"),
    *(f"settle.{name}" for name in ("questions", "rules", "trick", "claim")),
    *("renege.accusation", "renege.piles", "false_bid.page"),
    *(f"verdict_pictures.{name}" for name in ("accusation", "trick", "finding")),
    "printouts.picture",
    *(f"practice.{name}" for name in ("page", "daily_page", "journey", "lesson", "themes", "set_theme")),
    *(f"practice.start_{name}" for name in ("quick_game", "daily_deal", "lesson")),
    *("practice_table.page", "practice_table.move", "review.score", "review.review", "review.replay"),
    *(
        f"printouts.{name}"
        for name in ("page", "scorecard", "record", "scores", "ruling", "finding", "rule_card", "blank_sheet")
    ),
}
ADVICE = "A new page, {}, must be listed in tests/support/access.py, unless it is for members."
FOR_A_TABLE = {
    *("game.tap", "taps.send", "game.agree", "scores.points", "scores.set_points"),
    *(f"corrections.{name}" for name in ("correct_hand", "removing", "inserting", "insert")),
    *("rulings.page", "rulings.apply", "rulings.keep_cards"),
}
FOR_KEEPERS = FOR_A_TABLE | {
    *("rules.editor", "rules.change", "scores.start", "scores.set_start"),
    *(f"next_game.{name}" for name in ("start", "start_again", "change_list")),
    *("details.page", "details.change", "stop.page", "stop.stop"),
}
FOR_THE_ROOM = {
    *(f"room.{name}" for name in ("page", "version", "tv", "table", "keep_score", "history")),
    *(f"event_printouts.{name}" for name in ("rule_card", "bracket", "results", "picture", "record")),
    *("event_printouts.rotation_chart", "event_printouts.schedule", "seasons.of_a_night", "share.share_event"),
}
FOR_A_TEAM = {
    *(f"team_pages.{name}" for name in ("page", "match_page", "change")),
    *("slips.keypad", "moves.page", "moves.move", "match_imports.page", "match_imports.bring_in"),
}
FOR_SIGNING_UP = {"sign_up.page", "sign_up.send"}
FOR_A_VOLUNTEER = {"slips.page", "slips.change"}
FOR_A_GROUPS_WATCHERS = {
    *("history.page", "history.all_games", "event_setup.page", "seasons.page", "seasons.pdf"),
    *(f"players.{name}" for name in ("page", "career", "picture")),
    *(f"ratings.{name}" for name in ("page", "player", "even_teams")),
    *(f"night.{name}" for name in ("page", "picture", "pdf")),
    *("reviews.page", "reviews.picture"),
}
FOR_OWNERS = {
    *("backups.restore", "backups.start_afresh"),
    *(f"group.{name}" for name in ("replace_link", "shut_everybody_out", "delete", "bring_back")),
    *(f"recovery.{name}" for name in ("page", "card", "saved", "replace_link")),
}


def routes(app, game, event="", match=""):
    for rule in app.url_map.iter_rules():
        if rule.endpoint not in ("static", "share.join", "door.enter_code", "calendars.feed"):
            path = re.sub(r"<int:\w+>", "1", rule.rule).replace("/games/<game_id>", game)
            path = re.sub(r"<any\(.*\):kind>", "quick", path).replace("/journey/<name>", "/journey/nil")
            path = path.replace("<event_id>", event).replace("<key>", match).replace("/one", "/one?team=Hush")
            yield from ((rule.endpoint, method, path) for method in rule.methods - {"HEAD", "OPTIONS"})
