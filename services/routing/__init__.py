"""The way from an HTTP request to its handler, which both APIs share."""
