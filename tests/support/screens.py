"""Every screen and printout, on games that show them at their fullest. For the layout tests and the contact sheets."""

import datetime
import tempfile
import uuid
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import replace
from functools import partial
from pathlib import Path

from playwright.sync_api import Page

from scorekeeper.engine.log.changes import correct_hand, remove_hand, throw_in
from scorekeeper.engine.log.keypad import next_ask, tap
from scorekeeper.engine.log.next_game import rematch
from scorekeeper.engine.rules.presets import PRESETS
from scorekeeper.formats.record.writer import write_record
from scorekeeper.store import Store
from scorekeeper.store.database.folder import Reason
from tests.support.club_screens import club_printouts, club_screens
from tests.support.event_screens import event_printouts, event_screens
from tests.support.history_screens import history_screens
from tests.support.practice_screens import practice_screens
from tests.support.records import game_of, record
from tests.support.screen import Screen, pressing
from tests.support.settle_screens import FINDINGS, SETTLE_IT, SETTLE_IT_FOR_SIX, SETTLE_IT_IN_WHIZ

SIZES = {
    "small": (320, 568),
    "short": (375, 553),
    "phone": (390, 844),
    "small-sideways": (568, 320),
    "sideways": (844, 390),
    "laptop": (1366, 768),
    "tv": (1920, 1080),
}
LONG_NAMES = ("Christopher", "Michelle", "Michael", "Jacqueline", "Mary Ann Lee", "Mary Ann Ray")
# Players, rules, a hand that has been scored, and the bids of the next.
SHAPES = {
    "two alone": (2, {"teams": "solo"}, "7 5/8 5", "6 6"),
    "three alone": (3, {"teams": "solo"}, "5 6 bn/7 9 1", "5 nil 6"),
    "two pairs": (4, {}, "4 3 bn 5/4 3 1 5", "4 3 bn 5"),
    "team bids": (4, {"bidding": "team", "blind_min": 6, "sets_to_lose": 3}, "b6 5/8 5", "b7 4"),
    "four alone": (4, {"teams": "solo"}, "4 3 bn 5/5 3 1 4", "4 3 bn 5"),
    "five alone": (5, {"teams": "solo", "sets_to_lose": 4}, "2 3 bn 2 2/3 3 1 2 1", "2 3 bn 2 2"),
    "six alone": (6, {"teams": "solo"}, "1 2 1 bn 2 1/1 3 1 1 1 1", "1 2 1 bn 2 1"),
    "three pairs": (6, {}, "1 2 1 bn 2 1/1 3 1 1 1 1", "1 2 1 bn 2 1"),
    "two trios": (6, {"teams": "trios"}, "1 2 1 bn 2 1/1 3 1 1 1 1", "1 2 1 bn 2 1"),
    "three with two decks": (3, {"teams": "solo", "decks": 2}, "10 12 11/11 12 11", "10 nil 11"),
}
_RENEGE = "Penalty: Cal, renege/Trick 2 (Ben): 9H 5S KH 2H/Trick 5 (Ann): AH 3H 7H 4H"
_TEAM_RENEGE = "Penalty: Ann, team renege/Evidence: Pile Ann: AC 2C 3C 4C | KH 5H 9H 3S | AH 3H 6H 2H/Evidence: Led: KH"
_NO_PARTNERS = "".join(f"{name} bid,{name} tricks," for name in LONG_NAMES[:4]) + "Us total\n4,5,3,3,3,3,2,2,71"
_ONLY_SCORES = "Hand,Us,Them\n1,60,71\n2,121,130\n3,180,200"
_A_COMEBACK = (
    *("4 3 3 3/3 3 3 4", "4 4 2 3/3 4 2 4", "5 3 nil 4/5 4 0 4", "3 4 3 3/3 4 3 3"),
    *("4 3 4 3/5 2 4 2", "bn 3 6 3/0 3 7 3", "4 3 3 3/4 3 3 3", "4 3 3 3/4 3 3 3"),
)
_NEW_PARTNERS = {"player0": "Ben", "player1": "Ann"}
_UNDER_A_GAME = (
    *("hands/1", "hands/2", "hands/3", "hands/4", "hands/1/remove", "hands/4/points", "insert", "start", "next"),
    *(
        "history",
        "board",
        "details",
        "rules",
        "stop",
        "print",
        "picture",
        "share",
        "coach",
        "learn",
        "ruling?seat=1&offence=renege",
    ),
    *("settle", "settle/rulebook", "settle/trick?a=AH+2H+3S+4H"),
    "settle/score?bid0=4&bid1=3&bid2=nil&bid3=3&took0=6&took2=1&bags0=8",
)
_ELSEWHERE = (
    *("", "games/new", "games/new?edit=1#your-rules", "rules", "history", "players", "players/statistics?name=ann"),
    *("night", "import", "backups", "phones", "learn", "settle"),
)


def _stored(store: Store, *played: str, **options: object) -> str:
    game = replace(game_of(*played, **options), date=datetime.date.today())
    return "/games/" + store.games.import_game(game)[0]


def _header(players: int) -> str:
    return f"Players: {', '.join(LONG_NAMES[:players])}"


def game_pages(store: Store) -> list[Screen]:
    """Each table shape, with long names and with the bids in."""
    return [
        Screen(name, _stored(store, *[scored] * 3, bids, header=_header(players), floor="off", **rules))
        for name, (players, rules, scored, bids) in SHAPES.items()
    ]


def _look_alikes(store: Store) -> str:
    header = "Players: Christopher, Michelle, Michael, Christina, Christine, Michaela"
    return _stored(store, *SHAPES["six alone"][2:], header=header, teams="solo")


def _following(name: str) -> Callable[[Page], None]:
    def follow(page: Page) -> None:
        with page.expect_navigation():
            page.get_by_role("link", name=name).press("Enter")

    return follow


def _reopened_after_a_rematch(store: Store, *keys: str) -> tuple[str, str]:
    """Returns the paths of a game that turns out not to be over, and of its rematch, in which `keys` were tapped."""
    path = _stored(store, "7 6/7 6", hands=1, header=f"Title: Game {len(keys) + 1}\n{_header(4)}")
    first = store.games.load(path.split("/")[2])
    second = store.games.load(store.next_games.start(first.id, "host", partial(rematch, first.sheet)))
    for key in keys:
        second = store.games.extend(second, [tap(second.game, next_ask(second.game), key)], key, "host")
    store.games.extend(first, [remove_hand(first.game, 1, was_dealt=False)], "remove", "host")
    return path, f"/games/{second.id}"


def game_states(store: Store) -> list[Screen]:
    fresh = _stored(store)
    # No later game has these players, so its ending offers to start one.
    won = _stored(store, "7 6/7 6", "5 6/7 6", hands=2, header="Players: Christopher, Michelle, Michael, Wilhelmina")
    store.next_games.add_waiting(won.split("/")[2], ["Eve", "Fay", "Gus"])
    earlier = _stored(store, "7 6/7 6", hands=1, header="Players: Al, Grandpa Gus, Cy, Jacqueline").split("/")[2]
    store.next_games.add_waiting(earlier, ["Eve", "Fay"])
    again = "/games/" + store.next_games.start(earlier, "host", partial(rematch, store.games.load(earlier).sheet))
    counting = _stored(store, "7 6/7 6", "4 3 3 3")
    six_counting = _stored(store, SHAPES["six alone"][3], header=_header(6), teams="solo")
    carried = "Players: Ann, Ben, Cal, Dee\nStart: 230 180\nStart bags: 7 0"
    return [
        Screen("new", fresh),
        Screen("aimed", fresh, pressing("Cal")),
        Screen(
            "tricks out of turn", counting, lambda page: page.get_by_role("button", name="Other team").press("Enter")
        ),
        Screen("whose tricks", six_counting, pressing("Another player")),
        Screen("menu, a hand in play", counting, pressing("Menu")),
        Screen("menu", fresh, pressing("Menu")),
        Screen("menu, more", fresh, pressing("Menu", "More")),
        Screen("suicide", _stored(store, "5 ? nil ?", header=f"Rules: suicide\n{_header(4)}")),
        Screen("mirrors", _stored(store, "4 3 2 4", header=f"Rules: mirrors\n{_header(4)}")),
        Screen("mirrors, a bid too many", _stored(store, "4 3 3 4", header=f"Rules: mirrors\n{_header(4)}")),
        Screen("passing", _stored(store, "nil 6 5 bn", header=_header(4), nil_pass=1, blind_nil_pass=2)),
        Screen("blind bids", _stored(store, bidding="team", blind_min=6), pressing("Nil or blind")),
        Screen("carried in", _stored(store, "//Points: 71 -50/Sub: Cal, Eve", "7 7 7 3/7 6", header=carried)),
        Screen("bids too low", _stored(store, "7 6/7 6", "2 2 2 2", least_total_bid=10)),
        Screen("tied", _stored(store, "7 6/7 6", "6 7/6 7", hands=2)),
        Screen("names alike", _look_alikes(store)),
        Screen("moments", _stored(store, "2 3 3 3/8 5", "4 3 nil 5/11 1 0 1", header=_header(4))),
        Screen("won, a comeback", _stored(store, *_A_COMEBACK, header="Players: Loretta, Marcus, Denise, Ray")),
        Screen("won, six alone", _stored(store, *["1 2 1 nil 2 1/1 3 1 0 2 1"] * 5, header=_header(6), teams="solo")),
        Screen("won", won),
        Screen("won, and playing again", _stored(store, "7 6/7 6", "5 6/7 6", hands=2, header=_header(4))),
        Screen("won, menu", won, pressing("Menu")),
        Screen("won, a new name", f"{won}/details", pressing("Save", typed={"player0": "Zoë"})),
        Screen("won, next", f"{won}/next"),
        Screen("rematch", again),
        Screen("rematch, next", f"{again}/next"),
        Screen("left unfinished", _reopened_after_a_rematch(store, "3")[0]),
        Screen("rematch, too soon", _reopened_after_a_rematch(store)[1]),
        Screen("won, board", f"{won}/board"),
    ]


def _uploading(backup: bytes, *names: str) -> Callable[[Page], None]:
    def upload(page: Page) -> None:
        page.set_input_files('[name="backup"]', {"name": "phone.db", "mimeType": "", "buffer": backup})
        with page.expect_navigation():
            page.locator('form:has([name="backup"]) button').press("Enter")
        pressing(*names)(page)

    return upload


def _new_partners(page: Page) -> None:
    pressing("Save", typed=_NEW_PARTNERS)(page)
    with page.expect_navigation():
        pressing("wrong seats")(page)


def _new_partners_scores(page: Page) -> None:
    _new_partners(page)
    for choice in page.locator("select").all():
        choice.select_option(index=2)
    for number in page.get_by_role("spinbutton").all():
        number.fill("60")
    with page.expect_navigation():
        pressing("See the scores")(page)


def _enter(store: Store, game_id: str, change: Callable) -> None:
    seen = store.games.status(game_id).version
    store.games.append(game_id, seen, uuid.uuid4().hex, "host", lambda stored: change(stored.game))


def _merges(store: Store) -> list[Screen]:
    """Previews of backups and records of games that are here, and games in the bin."""
    header = f"Title: At the lake\n{_header(4)}"
    went_on, mended = (_stored(store, hand, header=header)[7:] for hand in ("4 8/4 9", "5 5/6 7"))
    parted, deleted = (_stored(store, *["7 6/7 6"] * hands, header=header)[7:] for hands in (2, 3))
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder) / "scorekeeper.db"
        store.connections.copy_to(file)
        same = file.read_bytes()
        with closing(Store(file.parent)) as phone:
            for side, game_id in [(phone, went_on), (phone, mended), (store, mended)]:
                _enter(side, game_id, throw_in)
            hand = store.games.load(parted).game.hand(1)
            for side, game_id in [(phone, went_on), (store, mended)]:
                _enter(side, game_id, lambda game: correct_hand(game, 1, hand))
            _stored(phone, "6 6/6 7", header="Players: Al, Bo, Cy, Di")
            phone.house_rules.save("Lake rules", PRESETS["casual"].rules)
            phone.connections.copy_to(kept := store.folder.new_backup(Reason.RESTORE))
            for side in (phone, store):
                _enter(side, parted, throw_in)
        later = file.read_bytes()
    store.games.set_binned(deleted, True)
    alone = _stored(store, "2 1 1 1 2 1/2 2 1 1 1 1", header=_header(6), teams="solo")
    store.games.set_binned(alone[7:], True)
    further = write_record(store.games.load(went_on).game) + "Hand 2\nBids: 5 6\nTook: 6 7\n"
    corrected = write_record(store.games.load(parted).game) + "Note: Dee had only twelve cards\n"
    return [
        Screen("merging", "/backups", _uploading(later)),
        Screen("merging, or replacing", "/backups", _uploading(later, "Replace everything")),
        Screen("merging one kept here", f"/backups?name={kept.name}"),
        Screen("nothing to merge", "/backups", _uploading(same)),
        Screen("import, a later copy", "/import", pressing("Preview", typed={"pasted": further})),
        Screen("import, a corrected copy", "/import", pressing("Preview", typed={"pasted": corrected})),
        Screen("gone to the bin", f"/games/{deleted}", status=404),
        Screen("in the bin", f"{alone}/restore"),
    ]


def other_pages(store: Store) -> list[Screen]:
    merges = _merges(store)
    hands = (
        "2 3 nil 5/8 0 1 4/Penalty: Ben, renege",
        "7 7 7 3/7 6/Sub: Cal, Eve",
        "//Points: 71 -50",
        f"3 3 3 3//{_TEAM_RENEGE}",
    )
    game = _stored(store, *hands, floor="off")
    six = _stored(store, SHAPES["six alone"][2], SHAPES["six alone"][3], header=_header(6), teams="solo")
    whiz = _stored(store, "2 4 nil 3/7 6 0 -", header=f"Rules: whiz\n{_header(4)}")
    store.next_games.add_waiting(game.split("/")[2], ["Gus", "Hal"])
    store.backups.keep_up()
    store.house_rules.save("Smith family", PRESETS["casual"].rules)
    _stored(store, "8 5/8 5", header=_header(4))
    return [
        *(Screen(f"/{path}", f"/{path}") for path in _ELSEWHERE),
        Screen("a wrong link", "/join/wrong", status=403),
        *(Screen(path.partition("?")[0], f"{game}/{path}") for path in _UNDER_A_GAME),
        *(Screen(f"six, {path}", f"{six}/{path}") for path in ("board", "settle/replay", "details", "start")),
        *(Screen(name, f"{game}/{path}") for name, path in SETTLE_IT.items()),
        *(Screen(f"six, {name}", f"{six}/{path}") for name, path in SETTLE_IT_FOR_SIX.items()),
        *(Screen(f"whiz, {name}", f"{whiz}/{path}") for name, path in SETTLE_IT_IN_WHIZ.items()),
        Screen("settle, cards left", f"{game}/settle/replay?cards=Trick:+AH", _following("Settle it")),
        Screen("a rule asked for", f"{game}/settle/rulebook?q=you+can't+lead+spades+yet"),
        Screen("a new name", f"{game}/details", pressing("Save", typed={"player0": "Zoë"})),
        Screen("two new names", f"{game}/details", pressing("Save", typed={"player0": "Zoë", "player3": "Dea"})),
        Screen("swapped names", f"{game}/details", pressing("Save", typed={"player0": "Eve", "player2": "Ann"})),
        Screen("swapped partners", f"{game}/details", pressing("Save", typed=_NEW_PARTNERS)),
        Screen("new partners", f"{game}/details", _new_partners),
        Screen("new partners' scores", f"{game}/details", _new_partners_scores),
        Screen("whose trick", f"{game}/hands/1", pressing("Save the correction", typed={"took0": "7"})),
        Screen("a hand not begun", f"{_stored(store, '7 6/7 6')}/hands/2"),
        Screen("new rules", f"{game}/rules", pressing("See the new scores", typed={"rule.nil": "50"})),
        Screen("restoring", f"/backups?name={store.backups.all()[0].name}"),
        *merges,
        *practice_screens(store),
        Screen("import preview", "/import", pressing("Preview", typed={"pasted": record("7 6/7 6")})),
        Screen("import, partners", "/import", pressing("Preview", typed={"pasted": _NO_PARTNERS})),
        Screen("import, points or totals", "/import", pressing("Preview", typed={"pasted": _ONLY_SCORES})),
        Screen(
            "import, a column", "/import", pressing("Preview", "How each", "Us total", typed={"pasted": _NO_PARTNERS})
        ),
        *event_screens(store),
        *club_screens(store),
        *history_screens(store),
    ]


def printouts(store: Store) -> Iterator[tuple[str, str]]:
    """Each one's name and address."""
    endless = {"target": "off", "floor": "off"}
    header = "Title: Friday at the lake\nPlayers: Ann, Ben, Cal, Dee\nStart: 120 90\nRules name: Smith family"
    played = (
        f"4 3 nil 5/5 3 0 5/{_RENEGE}",
        "3 bn 5 3/4 1 4 4/Sub: Cal, Eve",
        "//Points: 71 -50",
    )
    game = _stored(store, *played, header=header, hands=20)
    for name in ("scorecard", "rule-card", "blank-sheet", "hands/1/ruling-1"):
        yield name, f"{game}/{name}.pdf"
    for name, path in FINDINGS.items():
        yield name, f"{game}/{path}"
    yield "ruling in mid-hand", _stored(store, f"4 3 3 3//{_TEAM_RENEGE}") + "/hands/1/ruling-1.pdf"
    for count in (21, 36):
        yield f"{count} hands", _stored(store, *["4 3 nil 5/5 3 0 5"] * count, **endless) + "/scorecard.pdf"
    yield "night", "/night.pdf"
    for screen in game_pages(store):
        if screen.name in ("three alone", "team bids", "six alone", "three pairs", "two trios"):
            yield f"{screen.name}, scorecard", f"{screen.path}/scorecard.pdf"
            yield f"{screen.name}, blank", f"{screen.path}/blank-sheet.pdf"
    yield from event_printouts(store)
    yield from club_printouts(store)
