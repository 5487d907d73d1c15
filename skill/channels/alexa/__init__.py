"""The Alexa skill, its interaction model, and a stand-in for Alexa that the page uses."""
