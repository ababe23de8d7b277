"""The Spark session, the tables' schemas, and Delta through Spark."""
