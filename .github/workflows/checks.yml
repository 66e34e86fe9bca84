name: Checks

on:
  pull_request:
  workflow_call:
    inputs:
      before-release:
        description: Also run the slower checks.
        type: boolean

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    # Debian, for its Redis, PostgreSQL and Chromium packages.
    container:
      image: node:20-bookworm
      # Reaps the processes that Chromium and the crash tests leave behind.
      options: --init
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v6
        with:
          # The compatibility check builds each release from its commit.
          fetch-depth: 0
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/run --without-corpora
      - if: inputs.before-release
        run: bash .ci/before-release
