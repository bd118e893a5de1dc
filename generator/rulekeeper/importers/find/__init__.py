"""Each module finds one kind of structure in the blocks, whatever format they came from."""
