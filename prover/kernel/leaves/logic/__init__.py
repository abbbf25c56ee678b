"""The leaves for propositions, and for relations between plain sets."""
