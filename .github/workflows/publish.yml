# For each version tag, publishes the editor on GitHub Pages and attaches the programs to a release.
name: Publish

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  site:
    runs-on: ubuntu-latest
    permissions:
      contents: read
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup target add wasm32-unknown-unknown
      - run: web/build
      - uses: actions/upload-pages-artifact@v3
        with:
          path: target/site
      - id: deploy
        uses: actions/deploy-pages@v4

  programs:
    strategy:
      matrix:
        include:
          - { system: windows-latest, name: windows-x64, program: punchboard.exe }
          - { system: macos-latest, name: macos-arm64, program: punchboard }
          - { system: ubuntu-22.04, name: linux-x64, program: punchboard }
    runs-on: ${{ matrix.system }}
    defaults:
      run:
        shell: bash
    steps:
      # The embedded games must have the same bytes on every system.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
      - run: rustup update stable && cargo build --release --locked
      - run: target/release/punchboard build tetrano
      - run: |
          mkdir punchboard
          cp "target/release/${{ matrix.program }}" LICENSE fonts/*-LICENSE.txt profiles/*-LICENSE.txt punchboard
          tar -czf "punchboard-${{ matrix.name }}.tar.gz" punchboard
      - uses: actions/upload-artifact@v4
        with:
          name: program-${{ matrix.name }}
          path: punchboard-*.tar.gz

  release:
    if: github.ref_type == 'tag'
    needs: programs
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: program-*
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes punchboard-*.tar.gz
        env:
          GH_TOKEN: ${{ github.token }}
