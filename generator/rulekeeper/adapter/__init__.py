"""Hands a compiled site to MkDocs and Material. Nothing else imports either."""
