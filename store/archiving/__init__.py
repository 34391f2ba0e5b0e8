"""Finished games in Redis and the archive: listing and searching them, moving them, and deleting them."""
