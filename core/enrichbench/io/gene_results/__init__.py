"""Results of an analysis that was made elsewhere: a table, a ranking or a list of genes.

All are read as one thing, a table with a column of genes. A ranking has one column of numbers
beside it, and a list none that matters.
"""
