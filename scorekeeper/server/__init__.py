"""What only a computer has: uvicorn, the network and worker processes."""
