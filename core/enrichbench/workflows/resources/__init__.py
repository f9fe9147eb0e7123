"""`cache`, `fetch`, `images` and `methods`: what a run draws on."""
