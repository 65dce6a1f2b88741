"""The computer player: from what a seat has seen to a card."""
