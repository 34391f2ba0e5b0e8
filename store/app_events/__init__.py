"""App events, which tell the app's back end what happened: their types, outbox, cursors and erasure."""
