#!lua flags=allow-oom
-- Sets one field of the record of the retention, or removes it if the value is empty.
-- Returns 0 during a restore, since nobody has yet seen the games that the restore brings.
local retention, restoring = KEYS[1], KEYS[2]
local field, value = ARGV[1], ARGV[2]

if redis.call('EXISTS', restoring) == 1 then
  return 0
end
if value == '' then
  redis.call('HDEL', retention, field)
else
  redis.call('HSET', retention, field, value)
end
return 1
