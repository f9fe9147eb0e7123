"""Suites, the names that stand for files, and the downloads behind those names."""
