"""Where each student stands, and the pages and sheets that say so."""
