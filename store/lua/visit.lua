#!lua
-- Checks a player's token, notes that they are here, and returns their record and live games.
-- For a token that the admin has issued, it also returns the expiry.
local player, presence, live_games, tokens, awaited, due_presence = unpack(KEYS)
local player_id, token_hash, now_ms, away_at_ms, unused_ttl_ms = ARGV[1], ARGV[2], ARGV[3], ARGV[4], ARGV[5]
local KEEP_MS, NOTE_INTERVAL_MS = 86400000, 250

if redis.call('HEXISTS', player, 'name') == 0 then
  return false
end
local expires_ms
-- The operator's JWT has been verified already, and comes without a hash.
if token_hash ~= '' and redis.call('HGET', player, 'token') ~= token_hash then
  expires_ms = redis.call('ZSCORE', tokens, token_hash)
  if not expires_ms then
    return false
  elseif tonumber(expires_ms) <= tonumber(now_ms) then
    return {redis.call('HGETALL', player), {}, expires_ms}
  end
end

redis.call('DEL', awaited)
local seen_ms, earlier_away_at_ms = unpack(redis.call('HMGET', presence, 'seen', 'away_at'))
if not seen_ms or now_ms - seen_ms >= NOTE_INTERVAL_MS then
  local is_connected = redis.call('PTTL', presence) == -1
  -- A correspondence game does not count, because it ignores its players' presence.
  local has_games = false
  for _, mark in ipairs(redis.call('HVALS', live_games)) do
    has_games = has_games or mark ~= 'days'
  end
  -- A request never shortens a longer wait that the player has asked for, as with `pairMeAsap`.
  away_at_ms = math.max(tonumber(away_at_ms), tonumber(earlier_away_at_ms or 0))
  redis.call('HSET', presence, 'seen', now_ms, 'away_at', away_at_ms)
  if not is_connected then
    -- The record is kept long only for a live game, which needs to know when its player left.
    redis.call('PEXPIRE', presence, has_games and KEEP_MS or away_at_ms - now_ms)
  end
  redis.call('PEXPIRE', player, unused_ttl_ms, 'XX')
  local was_away = redis.call('HDEL', presence, 'away') == 1
  if was_away or (has_games and not redis.call('ZSCORE', due_presence, player_id)) then
    file_work(due_presence, player_id, was_away and now_ms or away_at_ms, now_ms)
  end
end
return {redis.call('HGETALL', player), redis.call('HKEYS', live_games), expires_ms}
