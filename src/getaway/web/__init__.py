"""The HTTP and socket API, and the page."""
