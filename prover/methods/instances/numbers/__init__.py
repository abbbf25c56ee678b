"""The numbers at which to use a general fact. For the denial of `exists`, those are its witnesses."""
