"""Learn how words combine from monolingual corpora, and translate expressions with that."""
