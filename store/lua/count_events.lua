#!lua flags=no-writes
-- How many app events wait at each station, and when the oldest at each was recorded, or 0.
local due_events, outbox = KEYS[1], KEYS[2]

local first_due_ms = redis.call('ZRANGE', due_events, 0, 0, 'WITHSCORES')[2] or 0
local first_packed_ms = (redis.call('LINDEX', outbox, 0) or '0'):match('^%d+')
return {redis.call('ZCARD', due_events), redis.call('LLEN', outbox), tonumber(first_due_ms), tonumber(first_packed_ms)}
