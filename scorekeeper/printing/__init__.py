"""Pages for paper. `documents` makes the HTML; `pdf` turns it into a PDF."""
