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
      - manual/editing.md
      - manual/writing.md
      - manual/amendments.md
      - manual/import.md
      - manual/tables.md
      - manual/roll-tables.md
      - manual/calculators.md
      - manual/cookbook.md
      - manual/search.md
      - manual/quoting.md
      - manual/seasons.md
      - manual/history.md
      - manual/since.md
      - manual/at-the-table.md
      - manual/booklets.md
      - manual/appearance.md
      - manual/publishing.md
      - manual/commands.md
      - manual/problems.md
      - manual/figures.md
      - manual/architecture.md
