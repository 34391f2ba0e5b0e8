"""Backups: the file format, making a backup, the checks before it, and restoring one."""
