"""The load generator behind `arbiter bench`. It uses the public API only."""
