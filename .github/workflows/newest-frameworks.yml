# The peers take any version, so users get a new framework before the lockfile does.
name: Newest frameworks

on:
  schedule:
    - cron: "23 4 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  integration:
    runs-on: ubuntu-latest
    # Debian, for its Redis, PostgreSQL and Chromium packages.
    container:
      image: node:24-bookworm
      # Reaps the processes that Chromium and the crash tests leave behind.
      options: --init
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0
          # This job runs packages that no lockfile pins.
          persist-credentials: false
      - run: git config --global --add safe.directory '*'
      - run: bash .ci/newest-frameworks
