#!lua
-- Stores the card of a tournament that is at rest, and has it archived. Returns 0 if its log has changed.
local log, card, due_shelving = KEYS[1], KEYS[2], KEYS[3]
local tournament_id, checksum, new_card, now_ms = unpack(ARGV)

if (redis.call('LINDEX', log, -1) or ''):sub(1, #checksum) ~= checksum then
  return 0
end
redis.call('SET', card, new_card)
file_work(due_shelving, tournament_id, now_ms, now_ms)
return 1
