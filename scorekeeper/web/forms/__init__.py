"""What people type, read into the engine's values and shown back to them."""
