"""Pacing, tasks, meters and file modes, which the store and the services both use. It knows no Redis."""
