"""Writes the clients' types and routes from the server's OpenAPI and AsyncAPI descriptions."""
