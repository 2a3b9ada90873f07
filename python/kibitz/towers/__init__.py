"""What the package knows about Towers beyond its rules."""
