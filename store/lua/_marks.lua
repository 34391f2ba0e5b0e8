-- Prepended to every script that asks which games are in the archive. A game's mark is its version there.
-- A field for each game would take 70 bytes, so marks are packed in buckets, named by the first digits of
-- the id's hash. A mark goes into the first bucket with room, trying no digit, then one, then two.
local FULL_BUCKET_BYTES = 990
local function bucket_for(marks, game_id) -- Returns the bucket's name, and the game's mark if it has one.
  local digits, with_room = redis.sha1hex(game_id), nil
  for length = 0, #digits do
    local name = digits:sub(1, length)
    local packed = redis.call('HGET', marks, name)
    if not packed then
      return with_room or name, false
    end
    local mark = packed:find(game_id, 1, true) and cmsgpack.unpack(packed)[game_id]
    if mark then
      return name, mark
    end
    with_room = with_room or (#packed < FULL_BUCKET_BYTES and name)
  end
end

local function mark_of(marks, game_id)
  return (select(2, bucket_for(marks, game_id)))
end

local function set_mark(marks, game_id, version) -- A nil version removes the mark.
  local name, before = bucket_for(marks, game_id)
  if not (before or version) then
    return
  end
  local packed = redis.call('HGET', marks, name)
  local bucket = packed and cmsgpack.unpack(packed) or {}
  bucket[game_id] = version
  -- An empty bucket is kept too, because a search stops at a missing bucket.
  redis.call('HSET', marks, name, cmsgpack.pack(bucket))
  if redis.call('HINCRBY', marks, 'count', (version and 1 or 0) - (before and 1 or 0)) == 0 then
    redis.call('DEL', marks)
  end
end
