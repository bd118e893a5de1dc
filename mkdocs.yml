site_name: Rulekeeper
theme: material
plugins: [rulekeeper]
markdown_extensions: [pymdownx.superfences]
nav:
  - Home: index.md
  - rules/
  - Keeper's manual:
      - manual/index.md
      - manual/tutorial.md
      - manual/import.md
      - manual/editing.md
      - manual/writing.md
      - manual/tables.md
      - manual/roll-tables.md
      - manual/calculators.md
      - manual/cookbook.md
      - manual/amendments.md
      - manual/seasons.md
      - manual/since.md
      - manual/booklets.md
      - manual/publishing.md
      - manual/appearance.md
      - manual/history.md
      - manual/search.md
      - manual/quoting.md
      - manual/at-the-table.md
      - manual/commands.md
      - manual/problems.md
      - manual/formats.md
      - manual/figures.md
      - manual/architecture.md
