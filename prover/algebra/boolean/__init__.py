"""Boolean functions: their polynomials, normal forms, smallest formulas and named laws."""
