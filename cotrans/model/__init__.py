"""The memory-mapped export that queries read: its writers and its readers."""
