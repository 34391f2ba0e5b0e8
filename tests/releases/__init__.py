"""Holds today's code to each release: what it offered is still there, and what it stored still opens.

These tests run a release's code from `git archive`, with today's dependencies. Without that commit in the
history they skip, or fail where `CI=true`. Never edit a record to make a test pass: keep the old name working.

To add a release, run `python -m tests.releases.record COMMIT`, and commit the folder that it makes. For a new
stored format, also run `python -m tests.store.backup.make tests/store/backup/format-N`.
"""
