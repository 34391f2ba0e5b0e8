#!lua flags=allow-oom
-- Removes app events from the front of the outbox, unless another relay has removed them.
local outbox = KEYS[1]

for _, packed in ipairs(ARGV) do
  if redis.call('LINDEX', outbox, 0) == packed then
    redis.call('LPOP', outbox)
  end
end
