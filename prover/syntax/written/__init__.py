"""Reads written proofs.

text -> rows (one a step, with their reasons) -> lines (parsed by `grammar/proof.lark`) -> an outline of terms
"""
