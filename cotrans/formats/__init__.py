"""Users' files in and out: lines, tables, dictionaries and termbases."""
