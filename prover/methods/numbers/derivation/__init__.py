"""The search for proofs about numbers. It applies the kernel's own rules to goals, and records the steps.

A tactic is a function of a `Proof`. It ends the proof by meeting the goal, and otherwise it has failed or merely made
progress. `strategy` says which tactics are tried, and in what order.
"""
