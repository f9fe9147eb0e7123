"""`relate`: sets that overlap and connect to a disease's own, ranked by their annotations."""
