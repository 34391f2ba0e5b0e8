#!lua
-- Adds a game to the reviews that an asker waits for, and files the work. Returns 0 if that list is full.
local asked, due = KEYS[1], KEYS[2]
local asker, game_id, most, now_ms = ARGV[1], ARGV[2], tonumber(ARGV[3]), ARGV[4]

if not redis.call('LPOS', asked, game_id) then
  if redis.call('LLEN', asked) >= most then
    return 0
  end
  redis.call('RPUSH', asked, game_id)
elseif redis.call('ZSCORE', due, asker) then
  return 1 -- Filing the work again would break a worker's lease.
end
file_work(due, asker, now_ms, now_ms)
return 1
