"""The browser's pages, drawn on the server from the same views and actions as the terminal's."""
