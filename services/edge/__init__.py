"""Who a caller is and what they may see: tokens, keys, addresses and privacy."""
