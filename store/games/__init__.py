"""Games in Redis: their records and cache, the commit loop, its referee, the public list and reviews."""
