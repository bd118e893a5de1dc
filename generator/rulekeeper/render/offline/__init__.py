"""The offline copy's page and files."""
