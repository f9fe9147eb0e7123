"""A package for each thing that users do. Each command is a function in one of them."""
