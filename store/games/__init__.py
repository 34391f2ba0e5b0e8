"""Games in Redis, and the one loop that changes them."""
