#!lua flags=allow-oom
-- Sets a key unless it is set. Unlike SET, it works on a full Redis.
redis.call('SET', KEYS[1], ARGV[1], 'NX')
