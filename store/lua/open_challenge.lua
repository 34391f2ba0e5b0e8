#!lua
-- Stores a challenge and tells its parties. Returns 0 on success, the number of a party whose list is full,
-- 3 if the two have too many challenges between them, or the challenge that already has this id.
local challenge, due_events = KEYS[1], KEYS[2] -- Each party's list and channel follow.
-- ARGV ends with the limit of each party's list, and the limit on challenges between the two.
local id, record, now_ms, expires_ms, forget_ms, event = unpack(ARGV)

local existing = redis.call('GET', challenge)
if existing then
  return existing
end
local parties = (#KEYS - 2) / 2
for party = 1, parties do
  if redis.call('ZCOUNT', KEYS[2 * party + 1], '(' .. now_ms, '+inf') >= tonumber(ARGV[6 + party]) then
    return party
  end
end
if parties == 2 then
  local between = 0
  for _, sent_id in ipairs(redis.call('ZRANGE', KEYS[3], '(' .. now_ms, '+inf', 'BYSCORE')) do
    between = between + (redis.call('ZSCORE', KEYS[5], sent_id) and 1 or 0)
  end
  if between >= tonumber(ARGV[9]) then
    return 3
  end
end
redis.call('SET', challenge, record, 'PXAT', forget_ms)
for party = 1, parties do
  local list = KEYS[2 * party + 1]
  redis.call('ZREMRANGEBYSCORE', list, '-inf', now_ms)
  redis.call('ZADD', list, expires_ms, id)
  redis.call('PEXPIREAT', list, redis.call('ZRANGE', list, -1, -1, 'WITHSCORES')[2])
  redis.call('SPUBLISH', KEYS[2 * party + 2], id)
end
record_event(due_events, event)
return 0
