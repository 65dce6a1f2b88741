"""Set deals that each teach one thing."""
