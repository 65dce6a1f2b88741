"""The rules of Spades as pure functions over immutable values. Standard library only, no I/O."""
