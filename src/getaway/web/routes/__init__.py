"""The API's routes and the page's files, one module for each topic."""
