"""App events: what the app's back end is told, by the event feed and by webhooks."""
