"""What a method may ask for, and how each runtime delivers it."""
