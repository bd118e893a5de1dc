"""What every stage runs on: the cache, worker processes, QuickJS and the progress line."""
