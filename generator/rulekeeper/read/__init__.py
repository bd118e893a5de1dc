"""Source files into model values, one construct a file."""
