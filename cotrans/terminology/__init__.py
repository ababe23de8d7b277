"""Extract a document's terms, keep approved terms in a termbase, and export both."""
