name: Test and publish

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
          cache: npm
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
          cache-dependency-path: requirements/*.txt
      - name: Keep the exported models between runs
        uses: actions/cache@v4
        with:
          path: ~/.cache/inkpair
          key: models-${{ hashFiles('py/inkpair/models/**/*.py', 'py/inkpair/reading/alphabet.py') }}
      - name: Test
        run: bash .ci/run
      # The tests' site has PP-OCR from a test package. The published one has it from its makers.
      - name: Build
        run: npm run build
      # Whoever downloads an artifact gets it as a zip, for a school's own web server.
      - uses: actions/upload-artifact@v4
        if: github.event_name != 'pull_request'
        with:
          name: inkpair-site
          path: dist
      - uses: actions/upload-pages-artifact@v4
        if: github.event_name != 'pull_request'
        with:
          path: dist

  deploy:
    if: github.event_name != 'pull_request' && github.ref == 'refs/heads/main'
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
