"""Writing Alexa's manifest and models from each language's listing, samples and examples: `make generate`."""
