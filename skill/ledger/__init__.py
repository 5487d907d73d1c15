"""Tables and their history: what is stored, and how a change becomes durable exactly once."""
