"""The values that the stages exchange. All are frozen, and none knows a renderer."""
