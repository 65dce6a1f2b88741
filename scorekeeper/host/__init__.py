"""A host for many groups: the same app, with one SQLite file for each group under /g/ID/."""
