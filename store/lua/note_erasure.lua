#!lua flags=allow-oom
-- Counts an erasure. It must run on a full Redis, where deleting is the way to free memory.
redis.call('INCR', KEYS[1])
