"""Markdown and raw HTML as a tree of safe elements. Nothing else imports markdown_it."""
