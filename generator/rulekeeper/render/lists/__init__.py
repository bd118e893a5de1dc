"""The tables of a game that share their columns, gathered into lists that sort and filter."""
