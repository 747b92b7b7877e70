"""The window and the parts that every tab shares."""
