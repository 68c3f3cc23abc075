"""The two kinds of key-value pair, and what can be a key."""
