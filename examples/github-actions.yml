# Image tests in four shards with one report, and a film rendered in four shards.
# Copy this to .github/workflows/ of a project that `goldframe init` has made, and
# put your own scene in place of ripple.yaml.
name: shaders
on: [push, pull_request]
permissions:
  contents: read

jobs:
  # Built once. One release of Debian keeps one Mesa, and so the same pixels.
  package:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: .goldframe-cache/package
          key: goldframe-debian12-${{ runner.arch }}-${{ hashFiles('ci/install-goldframe.sh') }}
      - run: sh ci/install-goldframe.sh && cp .goldframe-cache/package/*/goldframe.deb .
      - uses: actions/upload-artifact@v4
        with: { name: package, path: goldframe.deb }

  shard:
    needs: package
    runs-on: ubuntu-latest
    container: debian:12
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    env:
      SHARD: ${{ matrix.shard }}/${{ strategy.job-total }}
      MESA_SHADER_CACHE_DIR: /tmp/shaders
      MESA_SHADER_CACHE_MAX_SIZE: 200M
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { name: package }
      - run: apt-get update -qq && apt-get install -y -qq --no-install-recommends ./goldframe.deb
      - uses: actions/cache@v4
        with:
          path: /tmp/shaders
          key: shaders-${{ matrix.shard }}-${{ github.sha }}
          restore-keys: shaders-${{ matrix.shard }}-
      - run: goldframe render scenes/ripple.yaml --shard "$SHARD" -o frames
      - uses: actions/upload-artifact@v4
        with: { name: "frames-${{ matrix.shard }}", path: frames, compression-level: 0 }
      - if: ${{ !cancelled() }}
        run: goldframe test --shard "$SHARD" --out results
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with: { name: "results-${{ matrix.shard }}", path: results }

  # merge fails if a shard is missing, and encode if a frame is.
  join:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - uses: actions/download-artifact@v4
      - run: apt-get update -qq && apt-get install -y -qq ./package/goldframe.deb ffmpeg
      - run: goldframe merge results-* --out report --junit report/junit.xml
      - if: ${{ !cancelled() }}
        run: |
          mkdir frames && find frames-* -name '*.png' -exec mv -t frames {} +
          goldframe encode frames -o report/film.mp4
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with: { name: report, path: report }
