"""The only package that knows Redis. `store.store.Store` opens it and holds its parts."""
