"""From a document to a glossary: gather its terms, rank them, keep the user's edits, export."""
