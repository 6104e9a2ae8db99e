name: Test and publish

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

# A newer push ends the run of an older one, which could otherwise publish after it.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  lint:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: bash .ci/run lint

  test:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: bash .ci/run tests
        env:
          HOME: /root # The job runs as root, and GitHub's own choice belongs to another user.
          TEST_PYODIDE: official

  # The other jobs also check this course's own lessons and style, which a fork is free to change.
  works:
    runs-on: ubuntu-latest
    container: python:3.11-bookworm
    steps:
      - uses: actions/checkout@v5
      - run: bash .ci/run works
        env:
          HOME: /root
          TEST_PYODIDE: official

  publish:
    if: github.ref == 'refs/heads/main' && github.event_name != 'pull_request'
    needs: works
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v5
      # uv takes the Python in .python-version, as it does for the tests.
      - uses: astral-sh/setup-uv@v7
      - id: pages
        uses: actions/configure-pages@v6
      - name: Build the PDFs, and then the site that links to them
        env:
          SITE_URL: ${{ steps.pages.outputs.base_url }}/
          REPO_URL: ${{ github.server_url }}/${{ github.repository }}
        run: |
          SOURCE_DATE_EPOCH=$(git log -1 --format=%ct)
          export SOURCE_DATE_EPOCH
          uv run python -m lecturelib._docs.pdf
          uv run python -m lecturelib._docs.pdf --no-solutions
          uv run mkdocs build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site
      - name: Refuse to publish an older commit, as when its run is started again
        run: test "$(git ls-remote origin refs/heads/main | cut -f1)" = "$GITHUB_SHA"
      - id: deploy
        uses: actions/deploy-pages@v5
