"""The entry points on AWS Lambda, one module for each function, so that each loads only what it needs."""
