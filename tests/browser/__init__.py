"""A package, so that the browser, whose driver keeps an event loop running, is closed before other tests."""
