#!lua
-- Stores a whole list of players, and files the work that applies its rows.
local enrolment, due_enrol = unpack(KEYS)
local enrolment_id, now_ms, fallback_ms = unpack(ARGV) -- Each player's id and row follow.

redis.call('HSET', enrolment, unpack(ARGV, 4))
file_work(due_enrol, enrolment_id, fallback_ms, now_ms)
