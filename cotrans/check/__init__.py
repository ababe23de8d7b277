"""Judge a draft's word pairs against the corpus and the termbase, and offer the usual wording."""
