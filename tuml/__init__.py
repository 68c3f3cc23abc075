"""Know what each number in a table means."""
