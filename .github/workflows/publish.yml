# Checks the rules, builds the site, commits the history and only then deploys to GitHub Pages.
# Set up once: Settings > Pages > Source > GitHub Actions.
name: Publish

on: [push, pull_request, workflow_dispatch]

permissions: {}

# One run at a time for a branch, and none is stopped between recording and deploying.
concurrency:
  group: publish-${{ github.ref }}
  cancel-in-progress: false

jobs:
  check:
    if: github.ref != format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r .github/requirements.txt
      - run: rulekeeper check --format github

  build:
    if: github.ref == format('refs/heads/{0}', github.event.repository.default_branch)
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write # to commit the history
      pages: read # to learn the site's address
    outputs:
      recorded: ${{ steps.history.outputs.recorded }}
    steps:
      - uses: actions/checkout@v6
        with:
          # The branch as it is now: a run that waited, or is run again, must not publish old rules.
          ref: ${{ github.ref }}
          persist-credentials: false
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: pip install -r .github/requirements.txt
      - name: Check the rules
        run: rulekeeper check --format github
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build the site
        run: rulekeeper build --record
        env:
          RULEKEEPER_SITE_URL: ${{ steps.pages.outputs.base_url }}/
          RULEKEEPER_SUGGEST: ${{ github.server_url }}/${{ github.repository }}
          RULEKEEPER_BRANCH: ${{ github.ref_name }}
      - name: Commit the history
        id: history
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          git config user.name "github-actions[bot]"
          git config user.email "41898282+github-actions[bot]@users.noreply.github.com"
          git config credential.helper '!gh auth git-credential'
          built=$(git rev-parse HEAD)
          git add rules_src
          git diff --cached --quiet || git commit --message "Record the published wording"
          if git push origin "HEAD:$GITHUB_REF"; then
            echo "recorded=true" >> "$GITHUB_OUTPUT"
            exit 0
          fi
          git fetch origin "$GITHUB_REF"
          if [ "$(git rev-parse FETCH_HEAD)" = "$built" ]; then
            echo "::error::The history could not be pushed, so nothing was published. Is the branch protected?"
            exit 1
          fi
          echo "::notice::A newer edit arrived during this build. Its own run publishes both."
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  deploy:
    needs: build
    if: needs.build.outputs.recorded == 'true'
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v5
