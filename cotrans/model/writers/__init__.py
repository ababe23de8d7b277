"""The writers of the phrasebook, apart from its readers since they need Arrow and SciPy."""
