#!lua flags=no-writes
-- Returns how many closed entrants a tournament has, and each combination of closed groups among them.
return {redis.call('ZCARD', KEYS[1]), distinct_closed_groups(KEYS[1])}
