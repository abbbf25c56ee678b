"""The methods for propositions, and for relations between plain sets."""
