#!lua
-- Notes the closed groups of a player whom a tournament names. With none, the player is taken off the list.
-- A change files the work that checks whether all the entrants may still meet.
local entrants, due_entrants = unpack(KEYS)
local tournament_id, id_digest, closed_groups, now_ms, due_ms = unpack(ARGV)

local changes = 0
for _, other in ipairs(distinct_closed_groups(entrants)) do
  if other ~= closed_groups then
    changes = changes + redis.call('ZREM', entrants, other .. '\t' .. id_digest)
  end
end
if closed_groups ~= '' then
  changes = changes + redis.call('ZADD', entrants, 0, closed_groups .. '\t' .. id_digest)
end
if changes > 0 then
  file_work(due_entrants, tournament_id, due_ms, now_ms)
end
