"""The text around tables: its blocks and sentences, and which of them are titles, headings, notes and contexts."""
