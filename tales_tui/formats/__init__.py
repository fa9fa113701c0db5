"""A sheet written out for people, and a posted sheet read back in."""
