"""What tables are about. Each function makes the content of one table."""
