"""The methods for points and lines."""
