"""The app's event feed in SQL: reading, writing and redacting it, and recalling what Redis has lost."""
