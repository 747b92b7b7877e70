"""The Compare tab, and a comparison as tables and files."""
