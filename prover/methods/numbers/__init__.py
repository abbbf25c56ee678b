"""The methods for statements about numbers alone."""
