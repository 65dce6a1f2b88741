"""What books prove as they lie: a verdict over every history, its proof, and the question to ask next."""
