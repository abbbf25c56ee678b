"""The public tools, one a module. `prover/__init__.py` gives them their public names."""
