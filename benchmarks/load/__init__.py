"""A server under load: real sockets, real games, on loopback. See `__main__`."""
