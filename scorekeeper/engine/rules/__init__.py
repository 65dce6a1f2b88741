"""What a table agrees on: its settings, who sits where, and the bids that may be made."""
