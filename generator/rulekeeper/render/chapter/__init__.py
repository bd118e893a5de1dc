"""The pages under rules/, and the lists that lead to them."""
