"""The entries of the library that an explanation names, in words. The others are routine."""

_ENTRIES = {
    "induction": "By induction:",
    # Sizes
    "size_is_positive": "A size is positive exactly when there is a member:",
    "one_member_less": "Taking a member out lowers the size by 1:",
    "one_member_more": "A new member raises the size by 1:",
    "size_of_product": "The size of a product is known:",
    "size_of_powerset": "The size of a power set is known:",
    "size_of_range": "The size of a range is known:",
    "powers_of_two": "Powers of 2 compare as their exponents do:",
    "size_of_image": "An image is no larger than its source, and is as large only if no values coincide:",
    "size_by_injection size_by_surjection": "By the pigeonhole principle:",
    # Sets of numbers
    "least has_least": "By the definition of the least member:",
    "greatest has_greatest": "By the definition of the greatest member:",
    "finite_has_least finite_has_greatest": "A finite set with a member has a least and a greatest one:",
    "bounded_has_least bounded_has_greatest": "By the well-ordering principle:",
    "sum_over_union sum_over_difference": "A sum over a set is the sum over its parts:",
    "product_one_more": "A new member adds one factor:",
    # Divisors
    "bound_of_a_divisor": "A divisor of a number other than 0 is no larger than it:",
    "remainder unique_remainder": "By division with remainder:",
    "gcd_with_zero gcd_with_remainder euclids_algorithm": "By Euclid's algorithm:",
    "common_divisor": "The greatest common divisor divides both numbers:",
    "bezout linear_equation inverse_modulo_a_prime": "By Bézout's identity:",
    "gauss": "By Gauss's lemma:",
    "coprime_product coprime_power": "What is coprime to the factors is coprime to their product:",
    # Primes
    "size_of_a_prime no_proper_divisor divisors_of_a_prime small_primes coprime_to_a_prime": (
        "A prime is at least 2, and has no proper divisor:"
    ),
    "proper_divisor composite product_is_composite": "The composite numbers are the products of smaller ones:",
    "prime_factor": "Every integer above 1 has a prime factor:",
    "euclid prime_in_a_power": "By Euclid's lemma:",
    "small_prime_factor": "A composite number has a prime factor up to its square root:",
    "fermat fermat_for_units": "By Fermat's little theorem:",
    "divisors_of_a_factorial": "Every number from 1 to n divides n!:",
    "infinitude_of_primes": "There are infinitely many primes:",
    # Rationals
    "in_rationals fraction": "The rational numbers are the quotients of integers:",
    "lowest_terms": "A rational number has a fraction in lowest terms:",
    "rational_sum rational_product rational_quotient rational_size rational_solution rational_power": (
        "Arithmetic does not lead out of the rational numbers:"
    ),
    "rational_root": "By the rational root theorem:",
    "root_of_an_integer": "A rational root of an integer is an integer:",
}
WORDS = {name: words for names, words in _ENTRIES.items() for name in names.split()}

# Those that a proof of arithmetic uses as its laws
_LAWS = {
    "exp_of_sum exp_of_a_combination": "By the law of exponents",
    "real_power whole_power root": "By the definition of a real power",
    "exp_of_ln ln_of_exp": "Since `ln` is the inverse of `exp`",
    "ln_of_a_product ln_of_a_square_root": "By the laws of logarithms",
    "exp_keeps_equal exp_keeps_unequal exp_keeps_greater exp_keeps_at_least": "Since `exp` is increasing",
    "ln_keeps_equal ln_keeps_unequal ln_keeps_greater ln_keeps_at_least": "Since `ln` is increasing",
    "exp_above_a_line exp_tangent exp_off_tangent": "Since `exp` lies above its tangents",
    "ln_tangent ln_off_tangent": "Since `ln` lies below its tangents",
    "exp_above_a_cubic sine_above_a_cubic": "By Taylor's polynomial",
    "bernoulli": "By Bernoulli's inequality",
    "power_of_a_root power_of_an_odd_root power_of_exp_of_ln root_of_a_negative": "By the definition of a root",
    "sine_of_parts cosine_of_parts": "By the addition formulas",
    "sine_of_a_negative cosine_of_a_negative": "By symmetry",
    "pythagoras": "By Pythagoras",
    "quarter_turn eighth_of_a_turn twelfth_of_a_turn half_turns": "By the known values",
    "sign_of_a_sine": "Between neighbouring multiples of `pi`",
    "small_angles sine_below_its_angle chord": "Since a chord is shorter than its arc, and a tangent longer",
}
LAWS = {name: words for names, words in _LAWS.items() for name in names.split()}
