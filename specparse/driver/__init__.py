"""The library API: the cache, parallel work and writing output."""
