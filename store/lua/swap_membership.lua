#!lua
-- Replaces a player's membership, and files what follows from it. Returns 0 if the membership has changed since
-- it was read, or if the player is deleted.
local player, members, due_regroup, due_events = unpack(KEYS) -- The leaderboards follow.
local player_id, event, now_ms, has_effect = unpack(ARGV) -- The expected values follow, and then the new ones.
local expected, new = {unpack(ARGV, 5, 4 + #MEMBERSHIP)}, {unpack(ARGV, 5 + #MEMBERSHIP)}

if redis.call('HEXISTS', player, 'name') == 0 then
  return 0
end
for index, held in ipairs(redis.call('HMGET', player, unpack(MEMBERSHIP))) do
  if (held or '') ~= expected[index] then
    return 0
  end
end
if has_effect == '1' then
  unrank(player, player_id, {unpack(KEYS, 5)})
  list_member(members, player_id, expected[1], false)
  list_member(members, player_id, new[1], true)
  redis.call('PERSIST', player) -- A record that expired would take its player out of their groups.
  file_work(due_regroup, player_id, now_ms, now_ms)
  record_event(due_events, event)
end
write_membership(player, new)
return 1
