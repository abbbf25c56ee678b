"""The leaves for points and lines."""
