"""Games as text: records, CSV and JSON. Depends on the engine alone."""
