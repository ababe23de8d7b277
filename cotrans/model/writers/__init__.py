"""Copy Delta tables into the model's format. They need Arrow, so queries do not import them."""
