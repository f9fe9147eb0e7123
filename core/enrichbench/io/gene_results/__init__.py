"""Results of an analysis made elsewhere: a table, a ranking or a gene list. One module each."""
