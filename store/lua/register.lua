#!lua
-- Creates a player. Returns 0 if the id is taken.
local player, ban, revocations, kept_groups, members, due_regroup = unpack(KEYS)
local unused_ttl_ms = ARGV[1] -- This is empty for a player who never expires.
local player_id, id_digest, now_ms = ARGV[2], ARGV[3], ARGV[4] -- The record's fields and values follow.

if redis.call('EXISTS', player) == 1 then
  return 0
end
redis.call('HSET', player, unpack(ARGV, 5))
local revoked_ms = redis.call('HGET', revocations, id_digest)
if revoked_ms and tonumber(revoked_ms) > tonumber(redis.call('HGET', player, 'revoked_ms') or 0) then
  redis.call('HSET', player, 'revoked_ms', revoked_ms)
end
flag_ban(player, redis.call('HGET', ban, 'scope'))
local kept = redis.call('HGET', kept_groups, id_digest)
if kept then
  local membership = cjson.decode(kept)
  write_membership(player, membership)
  list_member(members, player_id, membership[1], true)
  redis.call('HDEL', kept_groups, id_digest)
  file_work(due_regroup, player_id, now_ms, now_ms)
elseif unused_ttl_ms ~= '' then
  redis.call('PEXPIRE', player, unused_ttl_ms)
end
return 1
