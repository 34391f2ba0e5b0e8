"""The app's event feed in SQL: reading it, writing it and redacting it."""
