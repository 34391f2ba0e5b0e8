#!lua
-- Adds records to a tournament's log, files its work and publishes. Returns 0 if the log has changed.
local log, card, due_director, due_events = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local tournament_id, length, checksum, now_ms, wakes_director = ARGV[1], tonumber(ARGV[2]), ARGV[3], ARGV[4], ARGV[5]
-- ARGV ends with the new records, the app events, and an index and an entry for each record to replace.
local first_record = 8
local first_event = first_record + ARGV[6]
local first_replacement = first_event + ARGV[7]

if redis.call('LLEN', log) ~= length then
  return 0
end
if length == 0 and redis.call('EXISTS', card) == 1 then
  return 0
end
if length > 0 and redis.call('LINDEX', log, -1):sub(1, #checksum) ~= checksum then
  return 0
end

for at = first_record, first_event - 1 do
  redis.call('RPUSH', log, ARGV[at])
end
for at = first_replacement, #ARGV, 2 do
  local index, entry = ARGV[at], ARGV[at + 1]
  redis.call('LSET', log, index, redis.call('LINDEX', log, index):sub(1, #checksum) .. entry)
end
redis.call('DEL', card)
if wakes_director ~= '' then
  file_work(due_director, tournament_id, now_ms, now_ms)
end
for at = first_event, first_replacement - 1 do
  record_event(due_events, ARGV[at])
end
redis.call('SPUBLISH', log, '')
return 1
