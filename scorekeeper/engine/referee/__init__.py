"""What the cards prove: faults and claims."""
