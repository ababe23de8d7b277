"""A client's own texts, laid over a store: parsed and counted without Spark."""
