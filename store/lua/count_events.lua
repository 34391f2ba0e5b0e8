#!lua flags=no-writes
-- Returns how many app events wait as due work and in the outbox, and when the oldest of each was recorded.
-- That time is 0 where no event waits.
local due_events, outbox = KEYS[1], KEYS[2]

local first_due_ms = redis.call('ZRANGE', due_events, 0, 0, 'WITHSCORES')[2] or 0
local first_packed_ms = (redis.call('LINDEX', outbox, 0) or '0'):match('^%d+')
return {redis.call('ZCARD', due_events), redis.call('LLEN', outbox), tonumber(first_due_ms), tonumber(first_packed_ms)}
