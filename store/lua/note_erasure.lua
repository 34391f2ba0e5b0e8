#!lua flags=allow-oom
-- Counts an erasure. It runs on a full Redis, because deleting is how one is freed.
redis.call('INCR', KEYS[1])
