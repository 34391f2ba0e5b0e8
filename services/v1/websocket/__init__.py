"""The WebSocket API at `/v1/ws`.

`endpoint` accepts a socket, `reader` decodes its frames, `session` answers each message, and `connection`
writes to the client.
"""
