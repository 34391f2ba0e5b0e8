"""Telling the operator's back end what happens."""
