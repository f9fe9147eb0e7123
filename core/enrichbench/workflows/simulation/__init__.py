"""`simulate`: power on data from known distributions."""
