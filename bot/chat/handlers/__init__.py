"""What each command and control does: read the input, call the table, show the result."""
