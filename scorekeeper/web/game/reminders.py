"""What the score pad says about the bids of the hand in play: which the keypad filled in, and who passes cards."""

from scorekeeper.engine.log.keypad import following_bidders
from scorekeeper.engine.rules.passing import exchanges
from scorekeeper.engine.rules.setting_types import BidRule
from scorekeeper.engine.scoring.scoresheet import Scoresheet
from scorekeeper.engine.words import count, listing


def bidding_reminders(sheet: Scoresheet) -> list[str]:
    """There are none once the tricks are being counted."""
    table = sheet.table
    hand = sheet.game.hand(sheet.game.open_number)
    if sheet.outcome or hand.counts or not hand.bids:
        return []
    reminders = []
    seats = following_bidders(sheet.game)
    names = [table.players[seat] for seat in seats]
    if seats and table.rules.bid_rule == BidRule.MIRRORS:
        bid = hand.bids[seats[0]]
        reminders.append(f"{names[0]}'s {bid} is filled in. Not what {names[0]} says? Tap that seat.")
    elif seats:
        reminders.append(f"Nil is filled in for {listing(names)}.")
    for each in exchanges(table, hand.bids):
        bidder = table.players[each.bidder]
        partner = table.players[each.partner]
        reminders.append(f"{bidder} passes {count(each.cards, 'card')} to {partner}, then gets {each.cards} back.")
    return reminders
