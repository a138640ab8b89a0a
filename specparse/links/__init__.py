"""Which contracts each declaration owns or serves."""
