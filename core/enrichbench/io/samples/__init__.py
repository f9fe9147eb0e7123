"""Sample sheets, formulas and contrasts. `study.contrast_data` makes datasets of them."""
