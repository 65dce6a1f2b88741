"""What each page of cards holds, and what a tap does to it."""
