"""The only package that knows Redis or SQL. `store.store.open_store` opens both and builds the parts."""
