"""`check`: simulated studies, the cases made of them, and what a method must do."""
