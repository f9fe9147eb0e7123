"""Readers: from a file or DataFrame of the user's to the model. Nothing here downloads."""
