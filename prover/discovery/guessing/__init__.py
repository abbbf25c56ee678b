"""Conjectures the rule of a sequence from its first terms. `search` joins the families of rules and the transforms."""
