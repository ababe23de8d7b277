"""The memory-mapped export that queries read: each part's typed arrays, reader and writer."""
