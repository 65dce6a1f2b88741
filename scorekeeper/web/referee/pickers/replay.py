"""Replay the hand: its cards in the order played, and those that each player still holds."""

from dataclasses import replace

from flask import request

from scorekeeper import coach
from scorekeeper.engine.cards import Card
from scorekeeper.engine.errors import GameError
from scorekeeper.engine.play import replay
from scorekeeper.engine.play.checks import check_play
from scorekeeper.engine.play.tricks import Play, Trick
from scorekeeper.web.referee.dispute import Dispute

from .picker import Key, Slot, slots
from .renege import RenegePicker


class Replay(RenegePicker):
    """`was_held` has the places of the cards that were played out of a shown hand, so that Undo can put them back."""

    def __init__(self, dispute: Dispute) -> None:
        super().__init__(dispute, "cards", "to", "leader", "at", "out", "hint", "was_held", "dealer", "judged")
        self._read = ("", Play())
        if "cards" not in request.values:
            self._keep(Play() if dispute.kept.books else dispute.kept)
            self.fields["judged"] = "" if dispute.kept.claimer is None else "1"
        self.take_taps()
        self.dispute = self._dealt(dispute)

    def _dealt(self, dispute: Dispute) -> Dispute:
        """Returns the dispute with its dealer. Away from a game, that is inferred from who led first."""
        if (chosen := self.seat("dealer")) is not None:
            return dispute.dealt_by(chosen)
        first = next((trick.leader for trick in self.play.tricks if trick.number == 1), None)
        if dispute.stored:
            return dispute.dealt_by(dispute.stored.game.dealer_of(dispute.number))
        if first is None or "table" in dispute.carried:
            return dispute
        return dispute.dealt_by(self.table.left_of(first, -1))

    @property
    def play(self) -> Play:
        if self._read[0] != self.fields["cards"]:
            self._read = (self.fields["cards"], self.dispute.play_of(self.fields["cards"]))
        return self._read[1]

    def _keep(self, play: Play) -> None:
        self.fields["cards"] = self.dispute.text_of(play)

    def check(self) -> None:
        if self.play.books:
            raise GameError("They are piles, and have a page of their own.")

    @property
    def is_draft(self) -> bool:
        return super().is_draft and self.play != self.dispute.kept

    @property
    def asks_who_led(self) -> bool:
        """Where the lowest club is led, the deal does not say by whom."""
        return self.table.rules.first_lead == "lowest_club" and not self.play.tricks

    @property
    def awaits_a_lead(self) -> bool:
        return not self.play.yet_to_play(self.table)

    @property
    def turn(self) -> int | None:
        """The seat that plays after the last card on record."""
        if self.asks_who_led or (self.awaits_a_lead and self.seat("leader") is not None):
            return self.seat("leader")
        dealer = self._dealt(self.dispute).dealer
        return replay.moment_at(self.table, dealer, self.play, replay.cards_played(self.play)).turn

    @property
    def holder(self) -> int | None:
        """The seat whose remaining cards are being entered. Once they are all in, cards go to the trick again."""
        seat = self.seat("to")
        return seat if seat is not None and self.play.unshown(self.table, seat) else None

    @property
    def prompt(self) -> str:
        if self.holder is not None:
            due = self.play.unshown(self.table, self.holder)
            return f"Cards {self.table.players[self.holder]} still holds: {due} to go"
        if self.turn is None:
            return "Say who led" if self.asks_who_led else f"That was the last {self.table.word}"
        return f"{self.table.players[self.turn]} to {'lead' if self.awaits_a_lead else 'play'}"

    @property
    def tray(self) -> list[Slot]:
        table = self.table
        tricks = self.play.tricks
        if self.holder is not None:
            held = self.play.shown_by(self.holder)
            places = self.places_held(self.holder)
            return [Slot(card, prompt=self.prompt, place=place) for card, place in zip(held, places, strict=True)]
        if self.turn is None:
            return []
        finished, now = (tricks, Trick(self.turn, ())) if self.awaits_a_lead else (tricks[:-1], tricks[-1])
        names = [table.players[table.left_of(now.leader, place)] for place in range(table.size)]
        first = len(finished) * table.size
        tray = slots((), earlier=finished[-1].cards if finished else (), first=first)
        for slot, name in zip(slots(now.cards, table.size, first=first), names, strict=True):
            tray.append(replace(slot, name=name, prompt=f"{name} to play"))
        return tray

    @property
    def keys(self) -> dict[Card, Key]:
        """A card that is held can yet be played, and only the laptop knows whose turn it will be."""
        keys = super().keys
        if self.holder is not None:
            return keys
        playable = () if self.turn is None else self.play.shown_by(self.turn)
        for card, unplayed in self._keys(Play(self.play.tricks)).items():
            keys[card] = replace(unplayed, state="held" if card in playable else keys[card].state)
        return keys

    def add(self, card: Card) -> None:
        play = self.play
        if self.holder is not None:
            self._change(replay.with_shown(play, self.holder, (*play.shown_by(self.holder), card)))
            return
        if self.turn is None and self.asks_who_led:
            raise GameError("First say who led the lowest club.")
        if self.turn is not None and card in play.shown_by(self.turn):
            self.fields["was_held"] += f" {replay.cards_played(play)}"
        self._change(replay.with_card(self.table, self.dispute.dealer, play, card, self.turn))
        self.fields.update(to="", hint="", leader="")

    def change_card(self, place: int, card: Card) -> None:
        play = self.play
        at = self.fields["at"]
        self._change(replay.with_card_changed(self.table, play, place, card))
        # A hand that is still being tapped in goes on from its last card.
        self.fields.update(at=at if play.is_complete(self.table) else "", hint="", leader="")

    def put_right(self, corrected: Play) -> None:
        """The dealer moves with the first lead, unless that was out of turn."""
        if self._was_led_by_the_deal:
            self.fields["dealer"] = str(self.table.left_of(corrected.tricks[0].leader, -1))
        self._change(corrected)
        self.fields.update(leader="", hint="")

    @property
    def _was_led_by_the_deal(self) -> bool:
        if self.table.rules.first_lead == "lowest_club" or not self.play.tricks:
            return False
        first = self.play.tricks[0]
        return first.follows and first.leader == self.table.left_of(self._dealt(self.dispute).dealer)

    def _change_dealer(self, seat: str) -> None:
        """The cards were given out in turn from the dealer's left, so they all move with the deal."""
        moves_the_cards = self._was_led_by_the_deal
        old = self._dealt(self.dispute).dealer
        self.fields["dealer"] = seat
        new = self.seat("dealer")
        if moves_the_cards and new is not None:
            self._change(replay.moved_round(self.table, self.play, new - old))
            self.fields.update(leader="", hint="")

    def undo(self) -> None:
        play = self.play
        seat = self.seat("to")
        if seat is not None:
            self._change(replay.with_shown(play, seat, play.shown_by(seat)[:-1]))
            return
        last = str(replay.cards_played(play) - 1)
        places = self.fields["was_held"].split()
        self._change(replay.without_last_card(self.table, play, was_held=last in places))
        self.fields.update(was_held=" ".join(place for place in places if place != last), hint="", leader="")
        if play.tricks and len(play.tricks[-1].cards) == 1 and self.turn != play.tricks[-1].leader:
            self.fields["leader"] = str(play.tricks[-1].leader)

    def _change(self, play: Play) -> None:
        check_play(self.table, self.dispute.dealer, play)
        self._keep(play)
        self.fields.update(at="", out="")

    def clear(self) -> None:
        self.fields = dict.fromkeys(self.fields, "") | {"dealer": self.fields["dealer"]}

    def tap(self, action: str, argument: str) -> None:
        if action != "resume":
            self.fields["judged"] = "1" if action == "judge" else ""
        if action == "set" and argument.startswith("dealer:"):
            self._change_dealer(argument.removeprefix("dealer:"))
        elif action == "kept":
            self.clear()
            self.fields["dealer"] = ""
            self._keep(self.dispute.kept)
        elif action == "hint":
            self._ask_for_a_hint()
        elif argument.startswith(("at:", "out:")):
            self.fields["hint"] = ""
        super().tap(action, argument)

    def _ask_for_a_hint(self) -> None:
        """It needs the cards of the seat on turn, so the picker asks for any that are missing."""
        self.fields["hint"] = "1"
        position = replay.cards_played(self.play)
        if self.choice("at", position) is not None or self.turn is None:
            return
        if not coach.hint_at(self.table, self._dealt(self.dispute).dealer, self.play, position):
            self.fields["to"] = str(self.turn)
