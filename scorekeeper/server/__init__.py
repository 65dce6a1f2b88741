"""What only a computer has: waitress, the network and worker processes."""
