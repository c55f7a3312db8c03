name: Test and build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-22.04]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    env:
      PYTHON: ${{ startsWith(matrix.os, 'windows') && '.venv/Scripts/python.exe' || '.venv/bin/python' }}
      SIGN_MACOS: ${{ startsWith(matrix.os, 'macos') && github.event_name == 'push' && secrets.MACOS_CERTIFICATE != '' }}
      SIGN_WINDOWS: ${{ startsWith(matrix.os, 'windows') && github.event_name == 'push' && secrets.WINDOWS_CERTIFICATE != '' }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      - name: Test, with the checks of style and types
        if: runner.os == 'Linux'
        run: bash .ci/run
      - name: Test
        if: runner.os != 'Linux'
        run: python packaging/start.py test

      - name: Install NSIS
        if: runner.os == 'Windows'
        run: choco install nsis --yes --no-progress

      - name: Import the macOS certificate
        if: env.SIGN_MACOS == 'true'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
          IDENTITY: ${{ secrets.MACOS_IDENTITY }}
        run: |
          keychain="$RUNNER_TEMP/signing.keychain-db"
          base64 --decode <<< "$CERTIFICATE" > "$RUNNER_TEMP/signing.p12"
          security create-keychain -p "$PASSWORD" "$keychain"
          security set-keychain-settings -t 7200 "$keychain"
          security unlock-keychain -p "$PASSWORD" "$keychain"
          security import "$RUNNER_TEMP/signing.p12" -P "$PASSWORD" -k "$keychain" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$PASSWORD" "$keychain" > /dev/null
          security list-keychains -d user -s "$keychain"
          rm "$RUNNER_TEMP/signing.p12"
          echo "MACOS_IDENTITY=$IDENTITY" >> "$GITHUB_ENV"

      - name: Freeze the app, and run its self-test
        run: '"$PYTHON" packaging/build.py --only app'

      - name: Sign the Windows programs
        if: env.SIGN_WINDOWS == 'true'
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: packaging/frozen/sign.ps1 dist/cellgui/*.exe

      - name: Package
        run: '"$PYTHON" packaging/build.py --only package'

      - name: Sign the Windows installer
        if: env.SIGN_WINDOWS == 'true'
        shell: pwsh
        env:
          CERTIFICATE: ${{ secrets.WINDOWS_CERTIFICATE }}
          PASSWORD: ${{ secrets.WINDOWS_CERTIFICATE_PASSWORD }}
        run: packaging/frozen/sign.ps1 dist/*.exe

      - name: Sign and notarise the disk image
        if: env.SIGN_MACOS == 'true'
        env:
          APPLE_ID: ${{ secrets.APPLE_ID }}
          PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
          TEAM: ${{ secrets.APPLE_TEAM_ID }}
        run: |
          codesign --sign "$MACOS_IDENTITY" --timestamp dist/*.dmg
          if [ -n "$APPLE_ID" ]; then
            xcrun notarytool submit dist/*.dmg --apple-id "$APPLE_ID" --password "$PASSWORD" --team-id "$TEAM" --wait
            xcrun stapler staple dist/*.dmg
          fi

      - uses: actions/upload-artifact@v4
        with:
          name: cellgui-${{ runner.os }}
          path: dist/cellgui-*
          if-no-files-found: error
