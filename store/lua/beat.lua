#!lua
-- Records a game service's heartbeat, and the outage that it ends. With no term it only reads.
-- Returns the record, and the longest time for which players have lately queued to come back to any service.
-- A third key is never touched: it makes the script fail while the slot is being migrated.
local pulse, queue = KEYS[1], KEYS[2]
local now_ms, term, is_new_term, outage_gap_ms = ARGV[1], ARGV[2], ARGV[3] == '1', tonumber(ARGV[4])
local queueing_ms, keep_queue_ms = tonumber(ARGV[5]), tonumber(ARGV[6])
-- Further arguments are the fields and values with which a record starts.
local OUTAGES_KEPT_BYTES = 100 * #'1700000000000-1700000000000 '

if term ~= '' then
  if #ARGV > 6 and redis.call('EXISTS', pulse) == 0 then
    redis.call('HSET', pulse, unpack(ARGV, 7))
  end
  local last_ms, outages, term_ms = unpack(redis.call('HMGET', pulse, 'last', 'outages', term))
  if last_ms and now_ms - last_ms > outage_gap_ms then
    outages = (outages or '') .. last_ms .. '-' .. now_ms .. ' '
    redis.call('HSET', pulse, 'outages', outages:sub(-OUTAGES_KEPT_BYTES))
  end
  if not last_ms or now_ms - last_ms > 0 then
    redis.call('HSET', pulse, 'last', now_ms)
  end
  -- A term that has ended stays ended: its players are being released.
  if is_new_term or (term_ms and tonumber(term_ms) > 0) then
    redis.call('HSET', pulse, term, now_ms)
  end
end
local longest_ms = tonumber(redis.call('GET', queue) or 0)
if term ~= '' and queueing_ms > longest_ms and keep_queue_ms > 0 then
  redis.call('SET', queue, ARGV[5], 'PX', ARGV[6])
end
return {redis.call('HGETALL', pulse), longest_ms}
