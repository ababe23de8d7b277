"""Turn a typed expression into dependency trees over its content words."""
