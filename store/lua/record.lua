#!lua
-- Records an app event by itself.
record_event(KEYS[1], ARGV[1])
