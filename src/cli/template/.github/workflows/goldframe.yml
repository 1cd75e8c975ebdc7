name: goldframe
on: [push, pull_request]
permissions:
  contents: read
jobs:
  goldens:
    runs-on: ubuntu-latest
    # One release of Debian keeps one version of Mesa, and so the same pixels.
    container: debian:12
    steps:
      - uses: actions/checkout@v4

      # The caches are saved by steps of their own, so a failing run keeps them too.
      - name: Restore the build of goldframe
        id: package
        uses: actions/cache/restore@v4
        with:
          path: .goldframe-cache/package
          key: goldframe-debian12-${{ runner.arch }}-${{ hashFiles('ci/install-goldframe.sh') }}
      - name: Install the commit of goldframe that the script pins
        run: sh ci/install-goldframe.sh
      - name: Save the build of goldframe
        if: steps.package.outputs.cache-hit != 'true'
        uses: actions/cache/save@v4
        with:
          path: .goldframe-cache/package
          key: ${{ steps.package.outputs.cache-primary-key }}

      - name: Restore the compiled shaders
        id: shaders
        uses: actions/cache/restore@v4
        with:
          path: .goldframe-cache/shaders
          key: goldframe-shaders-debian12-${{ runner.arch }}-${{ github.sha }}
          restore-keys: goldframe-shaders-debian12-${{ runner.arch }}-
      - name: Test
        run: |
          export MESA_SHADER_CACHE_DIR="$PWD/.goldframe-cache/shaders" MESA_SHADER_CACHE_MAX_SIZE=200M
          goldframe test --out goldframe-results
      - name: Save the compiled shaders
        if: ${{ !cancelled() && steps.shaders.outcome == 'success' && steps.shaders.outputs.cache-hit != 'true' }}
        uses: actions/cache/save@v4
        with:
          path: .goldframe-cache/shaders
          key: ${{ steps.shaders.outputs.cache-primary-key }}

      # To accept the changes, download this and run: goldframe approve --from DIR --all
      - name: Upload the report and the candidates
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: goldframe-results
          path: goldframe-results
