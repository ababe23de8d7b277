"""Turn a target tree into text: word order, agreement and inflection."""
