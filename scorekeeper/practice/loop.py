"""The bidding round, a hand and a whole game, at a table that the coach covers."""

from collections.abc import Callable, Sequence

from scorekeeper.coach import Situation, suggest_bid
from scorekeeper.coach.playing.player import FOUR_COACHES, play_rest
from scorekeeper.coach.view import Player
from scorekeeper.engine.play.dealing import Deal
from scorekeeper.engine.play.legal import first_leader
from scorekeeper.engine.play.position import Position
from scorekeeper.engine.rules.bids import NIL, Bid, Bids
from scorekeeper.engine.rules.table import Table
from scorekeeper.engine.scoring.game import MOST_HANDS, Game, Hand
from scorekeeper.engine.scoring.scoresheet import Scoresheet, score_game


def bid_round(table: Table, hands: Deal, leader: int, totals: tuple[int, ...] = (), bags: tuple[int, ...] = ()) -> Bids:
    """The coach bids for each seat in turn, hearing the earlier bids."""
    bids: list[Bid | None] = [None] * table.size
    for place in range(table.size):
        seat = table.left_of(leader, place)
        suggestion = suggest_bid(table, hands[seat], Situation(seat, tuple(bids), totals, bags))
        bids[seat] = NIL if suggestion.is_nil else Bid("number", suggestion.bid)
    return tuple(bids)


def play_hand(sheet: Scoresheet, hands: Deal, players: Sequence[Player] = FOUR_COACHES) -> Hand:
    """The game's next hand, with its bids, tricks and cards."""
    game, table, bags = sheet.game, sheet.table, sheet.standing.bags
    dealer = game.dealer_of(game.open_number)
    bids = (
        () if game.bids_itself(game.open_number) else bid_round(table, hands, table.left_of(dealer), sheet.totals, bags)
    )
    play = play_rest(Position(table, hands, first_leader(table, dealer, hands)), bids, bags, players)
    return Hand(bids, play.taken(table), play=play)


def play_game(game: Game, deal_for: Callable[[int], Deal], players: Sequence[Player] = FOUR_COACHES) -> Scoresheet:
    """Plays on until the game ends, or can hold no more hands. `deal_for` is given each hand's number."""
    sheet = score_game(game)
    while sheet.outcome is None and (number := sheet.game.open_number) <= MOST_HANDS:
        sheet = score_game(sheet.game.with_hand(number, play_hand(sheet, deal_for(number), players)))
    return sheet
