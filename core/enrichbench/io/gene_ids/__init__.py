"""Gene ids: their spelling, their kinds, and mapping one kind to another."""
