"""The conformance kit: plays any client through faults, and says which of the manual's rules it broke."""
