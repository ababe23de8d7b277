"""Dumps, text files and tables to paragraphs; the files that users type to rows."""
