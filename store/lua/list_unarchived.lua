#!lua flags=no-writes
-- Returns the games that the archive may not have yet. None is missed, because a game leaves one of these
-- sets only once it is in the next, or has been copied.
local due_deadline, due_settle, due_archive = KEYS[1], KEYS[2], KEYS[3]
local soon_ms = ARGV[1] -- A game that has been copied is filed for later than this.

return {
  redis.call('ZRANGE', due_deadline, 0, -1),
  redis.call('ZRANGE', due_settle, 0, -1),
  redis.call('ZRANGE', due_archive, '-inf', soon_ms, 'BYSCORE'),
}
