"""The one client of a model server that speaks OpenAI's API. `client.connect` is the way in."""
