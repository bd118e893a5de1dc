"""A Site into files and pages. Knows neither MkDocs nor Material."""
