#!lua flags=no-writes
-- The games that the archive may not have yet. One leaves a set only once it is in the next, or has been copied.
local due_deadline, due_settle, due_archive = KEYS[1], KEYS[2], KEYS[3]
local soon_ms = ARGV[1] -- a game that has been copied is filed for later than this

return {
  redis.call('ZRANGE', due_deadline, 0, -1),
  redis.call('ZRANGE', due_settle, 0, -1),
  redis.call('ZRANGE', due_archive, '-inf', soon_ms, 'BYSCORE'),
}
