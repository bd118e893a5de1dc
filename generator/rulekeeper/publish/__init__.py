"""Plans a site's files, and puts them on disk."""
