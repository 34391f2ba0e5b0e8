#!lua
-- Moves recorded app events to the outbox and the webhooks, unless another relay has moved them.
local due_events, outbox, due_webhooks = unpack(KEYS)
-- ARGV ends with each event's subject and score, and what the outbox and the webhooks get, if anything.
local now_ms = ARGV[1]

for index = 2, #ARGV, 4 do
  local subject, score, for_feed, for_webhook = unpack(ARGV, index, index + 3)
  if tonumber(redis.call('ZSCORE', due_events, subject)) == tonumber(score) then
    redis.call('ZREM', due_events, subject)
    if for_feed ~= '' then
      redis.call('RPUSH', outbox, for_feed)
    end
    if for_webhook ~= '' then
      file_work(due_webhooks, for_webhook, now_ms, now_ms)
    end
  end
end
