"""Gold files, their scores, and the fitting of the ranker to them."""
