"""Expert: deals the unseen cards in ways that fit what its seat has seen, and plays each deal out."""
