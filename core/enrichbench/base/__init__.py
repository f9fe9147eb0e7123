"""Plumbing that every layer shares: errors, digests, labels, YAML, the cache and the clock."""
