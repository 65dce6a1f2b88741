"""A host of many groups under load, behind the real Caddy."""
