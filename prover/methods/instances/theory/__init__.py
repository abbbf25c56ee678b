"""Number theory in the search: divisors, primes and rationals, where Z3 knows linear arithmetic only."""
