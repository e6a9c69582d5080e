# Builds each installer on its own system, installs it there, and runs its self-check.
# The secrets are optional: without them the installers are not signed. See docs/building.md.
name: Installers

on:
  push:
    tags: ["v*"]
  pull_request:
    paths: ["packaging/**", "pyproject.toml", ".github/workflows/installers.yml"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  linux:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    container:
      image: python:3.12-bookworm # the oldest system that the package is to run on
      options: --privileged # the check mounts /proc in its clean root
    steps:
      - uses: actions/checkout@v5
      - name: Build
        env:
          SECRET_KEY: ${{ github.ref_type == 'tag' && secrets.GPG_SECRET_KEY || '' }}
        run: |
          if [[ -n $SECRET_KEY ]]; then
            gpg --batch --import <<<"$SECRET_KEY"
            ELBENCH_GPG_KEY=$(gpg --list-secret-keys --with-colons | awk -F: '/^fpr/ {print $10; exit}')
            export ELBENCH_GPG_KEY
          fi
          python packaging/build.py linux
      - name: Check the package and the portable archive
        run: |
          apt-get update && apt-get install --yes debootstrap
          packaging/check_deb.sh dist/*.deb
          tar -xf dist/*.tar.xz -C "$RUNNER_TEMP"
          "$RUNNER_TEMP/elbench-desktop/elbench" selfcheck
      - uses: actions/upload-artifact@v5
        with:
          name: linux
          if-no-files-found: error
          path: |
            dist/*.deb
            dist/*.tar.xz
            dist/*.asc
            dist/SHA256SUMS-*

  windows:
    runs-on: windows-latest
    timeout-minutes: 40
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - run: choco install nsis --yes --no-progress
      - name: Build
        env:
          CERTIFICATE: ${{ github.ref_type == 'tag' && secrets.WINDOWS_CERTIFICATE || '' }}
          ELBENCH_WINDOWS_PASSWORD: ${{ github.ref_type == 'tag' && secrets.WINDOWS_PASSWORD || '' }}
          ELBENCH_WINDOWS_TIMESTAMP_URL: ${{ vars.WINDOWS_TIMESTAMP_URL }}
        run: |
          if [[ -n $CERTIFICATE ]]; then
            export ELBENCH_WINDOWS_CERTIFICATE="$RUNNER_TEMP/signing.pfx"
            base64 --decode <<<"$CERTIFICATE" >"$ELBENCH_WINDOWS_CERTIFICATE"
          fi
          python packaging/build.py windows
      - name: Install and check
        run: python packaging/windows_check.py
      - uses: actions/upload-artifact@v5
        with:
          name: windows
          if-no-files-found: error
          path: |
            dist/*-setup.exe
            dist/SHA256SUMS-*

  macos:
    runs-on: macos-latest
    timeout-minutes: 90 # notarising waits on Apple
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.12"
      - name: Take in the certificate
        if: github.ref_type == 'tag'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_PASSWORD }}
          IDENTITY: ${{ vars.MACOS_IDENTITY }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_PASSWORD: ${{ secrets.APPLE_PASSWORD }}
          APPLE_TEAM: ${{ secrets.APPLE_TEAM }}
        run: |
          [[ -n $CERTIFICATE ]] || exit 0
          keychain="$RUNNER_TEMP/signing.keychain-db"
          lock=$(uuidgen)
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/signing.p12"
          security create-keychain -p "$lock" "$keychain"
          security set-keychain-settings "$keychain"
          security unlock-keychain -p "$lock" "$keychain"
          security import "$RUNNER_TEMP/signing.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$lock" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain" login.keychain-db
          echo "ELBENCH_MACOS_IDENTITY=$IDENTITY" >>"$GITHUB_ENV"
          [[ -n $APPLE_ID ]] || exit 0
          xcrun notarytool store-credentials elbench \
            --apple-id "$APPLE_ID" --password "$APPLE_PASSWORD" --team-id "$APPLE_TEAM"
          echo "ELBENCH_MACOS_NOTARY_PROFILE=elbench" >>"$GITHUB_ENV"
      - run: python packaging/build.py macos
      - name: Install and check
        run: |
          hdiutil attach dist/*.dmg -nobrowse -mountpoint "$RUNNER_TEMP/image"
          ditto "$RUNNER_TEMP/image/ELBench Desktop.app" "/Applications/ELBench Desktop.app"
          "/Applications/ELBench Desktop.app/Contents/MacOS/elbench" selfcheck
      - uses: actions/upload-artifact@v5
        with:
          name: macos
          if-no-files-found: error
          path: |
            dist/*.dmg
            dist/SHA256SUMS-*
