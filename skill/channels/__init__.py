"""The ways in: Alexa, the web and the terminal. They translate, and hold no rule."""
