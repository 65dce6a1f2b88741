"""The pocket edition: its site, a phone to run it in, and that phone's storage."""
