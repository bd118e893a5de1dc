site_name: Rulekeeper
theme: material
plugins: [rulekeeper]
