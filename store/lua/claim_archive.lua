#!lua flags=allow-oom
-- Makes a database the archive of this Redis, unless there is an archive that is not to be replaced.
-- Returns the archive's id, or nothing during a restore.
local archive, restoring = KEYS[1], KEYS[2]
local archive_id, replaces = ARGV[1], ARGV[2] == '1'

if redis.call('EXISTS', restoring) == 1 then
  return false
end
if replaces or redis.call('EXISTS', archive) == 0 then
  redis.call('SET', archive, archive_id)
end
return redis.call('GET', archive)
