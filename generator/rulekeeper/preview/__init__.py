"""The live preview: compiles on every save, and renders only the pages that are asked for."""
