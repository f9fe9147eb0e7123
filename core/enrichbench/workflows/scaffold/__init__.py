"""`new-plugin` and its templates."""
