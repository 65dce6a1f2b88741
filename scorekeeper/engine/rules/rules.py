"""One value for every setting. The defaults are the standard game; None means "off"."""

from dataclasses import dataclass

from scorekeeper.engine.cards import Card, Deck, deck_of

OFFENCES = {"renege": "renege", "false_call": "false call", "table_talk": "table talk"}


@dataclass(frozen=True)
class Price:
    """What an offence costs: give, lose or points with an amount; set or game without."""

    kind: str
    amount: int | None = None

    def __str__(self) -> str:
        return self.kind if self.amount is None else f"{self.kind} {self.amount}"


_THREE_TRICKS = Price("give", 3)


@dataclass(frozen=True)
class Rules:
    teams: str = "pairs"
    decks: int = 1
    top_trumps: tuple[Card, ...] = ()
    removed: tuple[Card, ...] = ()
    spade_lead: str = "after_any_spade"
    bidding: str = "individual"
    board: int = 0
    first_hand_bids_itself: bool = False
    nil: int | None = 100
    blind_nil: int | None = 200
    double_nil: str = "doubled"
    double_blind_nil_wins: bool = True
    failed_nil_tricks: str = "help"
    blind_min: int | None = None
    blind_set: int = 20
    blind_deficit: int = 0
    set_scoring: str = "bid"
    ten_made: int | None = None
    ten_set: int | None = None
    boston_points: int | None = None
    boston_wins: bool = False
    boston_needs_bid: bool = True
    bag_points: int = 1
    bag_limit: int | None = 10
    bag_penalty: int = 100
    target: int | None = 500
    floor: int | None = -200
    hands: int | None = None
    sets_to_lose: int | None = None
    sets_in_a_row_to_lose: int | None = None
    renege: Price = _THREE_TRICKS
    false_call: Price = _THREE_TRICKS
    table_talk: Price = _THREE_TRICKS

    @property
    def deck(self) -> Deck:
        return deck_of(self.decks, self.top_trumps, self.removed)

    def price(self, offence: str) -> Price:
        price: Price = getattr(self, offence)
        return price
