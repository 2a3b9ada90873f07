"""What the package knows about Breakthrough beyond its rules."""
