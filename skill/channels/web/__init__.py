"""The HTTP API, the route for Alexa, and the page."""
