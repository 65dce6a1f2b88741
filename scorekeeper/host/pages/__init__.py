"""The pages that only a host has: its front, and those about a group as a whole."""
