"""The Flask app. Pages are rendered on the server and work as plain forms."""
