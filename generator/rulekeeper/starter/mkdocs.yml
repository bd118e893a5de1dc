site_name: Club rules
theme: material
plugins: [rulekeeper]
# Build with rulekeeper or mkdocs. Zensical ignores plugins, so its site would have no rules.
# On GitHub Pages the address is filled in for you. For any other host, give it here:
# site_url: https://example.org/club/
