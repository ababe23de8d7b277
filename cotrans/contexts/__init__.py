"""Count, score and rank. DataFrames in and out."""
