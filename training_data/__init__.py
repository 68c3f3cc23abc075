"""The project's own labelled tables: a generator, and HTML files in `tables/`."""
