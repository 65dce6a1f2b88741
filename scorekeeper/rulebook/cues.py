"""What people say when they ask about a setting, whether it is on or off.

Cues use the rulebook's own words, into which `slang` turns the rest. A setting that is not listed is still found by
the words of its sentence, and by the names of the known rules behind it.
"""

from scorekeeper.engine.rules.known_rules import KNOWN_RULES

_CUES = {
    "teams": "players, many players, many cards, cards each, cards dealt, partner, partner sit, alone, "
    "cards left over, kitty, many tricks hand",
    "decks": "pack, many packs, 2 packs, identical, same card",
    "top_trumps": "joker, deuce, deuce high, deuce spade, deuce diamond, highest card, highest spade, spade order, "
    "ace spade, wins ace spade, joker wins, joker spade, joker lead, joker cut, joker ace",
    "removed": "remove, remove cards, remove deuce, remove joker",
    "first_lead": "first, lead, lead first, first card, first trick, first play, lowest club, deuce club, club lead, "
    "dealer lead",
    "spade_lead": "spade, broken, spade broken, lead spade, spade first, spade yet, only spades, spade early",
    "bid_rule": "bid spade, bid number spade, bid many spade, must bid nil, must nil, partner must nil, bid spadeless",
    "bidding": "bid, bid first, bid order, bid last, partner bid, team bid, bid together, dealer bid",
    "board": "board, lowest bid, lowest trick, bid 1, bid 2, bid 3, bid board, trick board",
    "nil_waives_board": "nil board, nil lowest bid",
    "least_total_bid": "total bid, total board, lowest total bid",
    "most_total_bid": "total bid, highest total bid",
    "even_bids": "total bid, total bid 13, total 13, bids tie, exact total",
    "first_hand_bids_itself": "bids itself, first hand, first hand bid",
    "blind_min": "blind, blind bid, blind number, blind board, lowest blind, blind score",
    "blind_set": "blind set, blind cost, blind lose",
    "blind_deficit": "blind behind, blind behind bid",
    "nil": "nil, bid nil, nil score, nil cost, nil set, nil fail, nil take, nil make, nil lose",
    "blind_nil": "blind nil, bid blind nil, blind nil score, blind nil set, blind nil cost, blind nil fail",
    "nil_pass": "pass, pass cards, swap, swap cards, nil pass cards, nil swap cards, many cards pass, pass first",
    "blind_nil_pass": "blind nil pass cards, blind nil swap cards",
    "double_nil": "double nil, both nil, both bid nil, both partners nil, 2 nils",
    "double_blind_nil_wins": "double blind nil, both blind nil",
    "failed_nil_tricks": "nil tricks count, nil tricks help, nil bags, failed nil tricks, nil tricks partner",
    "nil_together": "nil together, nil partner set, nil team set, nil still count",
    "set_scoring": "set, set cost, set lose, set score, fail bid, short, short bid, short trick, under bid, set bid, "
    "both teams set",
    "ten_made": "ten-for-200, bid ten-for-200, ten-for-200 score, ten-for-200 make, 10, 10 tricks",
    "ten_set": "ten-for-200 set, ten-for-200 fail, ten-for-200 cost, ten-for-200 lose, ten-for-200 short",
    "boston_points": "boston, boston score, 13 tricks, take 13",
    "boston_wins": "boston win, boston game",
    "boston_needs_bid": "boston bid, bid 13",
    "bag_points": "bag, bag score, bag count, over bid, more bid, too many tricks",
    "bag_limit": "many bags, 10 bags, 5 bags, bag limit",
    "bag_penalty": "bag penalty, bag cost, bag lose, bag 100",
    "bags_carry": "bags carry, bags reset, bags left over, bags next hand",
    "target": "win, win game, score win, target, end, game end, game long, game score, 500, many score win",
    "floor": "negative, negative score, negative 200, lose game, lowest score, mercy",
    "hands": "many hands, hand limit, last hand",
    "sets_to_lose": "many sets, 2 sets, 3 sets, set twice, set game, sets lose game, 2 sets lose, 3 sets lose",
    "sets_in_a_row_to_lose": "set row, set twice row, 2 sets row, 3 sets row, set row lose",
    "first_hand_minimum": "first hand board, first hand lose, first hand take",
    "renege": "renege, penalty, cheat, renege penalty, renege cost, renege lose, renege tricks, fail follow",
    "second_renege": "renege twice, second renege, renege again, 2 reneges",
    "false_call": "false call, false renege, wrong renege, wrong call, wrong accuse, accuse, fail prove renege",
    "table_talk": "talk, talk partner, talk penalty, tell partner, show partner, ask partner",
    "false_bid": "false bid, false bid penalty, false bid cost, false spade, wrong bid spade, bid wrong number spade",
}


def cues_of(*settings: str) -> str:
    cues = [_CUES[name] for name in settings if name in _CUES]
    for rule in KNOWN_RULES:
        if rule.setting in settings:
            cues += rule.names
    return ", ".join(cues)
