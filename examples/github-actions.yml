# Image tests in four shards with one report, and a film rendered in four shards.
# Copy this to .github/workflows/, set the repository variable GOLDFRAME_GIT_URL
# to the git address of goldframe, and put your own scene in place of film.yaml.
name: shaders
on: [push, pull_request]
permissions:
  contents: read

jobs:
  # Built once. One release of Debian keeps one Mesa, and so the same pixels.
  package:
    runs-on: ubuntu-latest
    container: debian:12
    env:
      GOLDFRAME_GIT_URL: ${{ vars.GOLDFRAME_GIT_URL }}
    steps:
      - run: |
          apt-get update -qq && apt-get install -y -qq git make
          git clone --depth 1 -- "${GOLDFRAME_GIT_URL:?set this repository variable}" source
          make -C source setup deb
      - uses: actions/upload-artifact@v4
        with: { name: package, path: source/build/goldframe_*.deb }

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
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with: { name: package }
      - run: apt-get update -qq && apt-get install -y -qq ./goldframe_*.deb
      - run: goldframe render scenes/film.yaml --shard "$SHARD" -o frames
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
      - run: apt-get update -qq && apt-get install -y -qq ./package/goldframe_*.deb ffmpeg
      - run: goldframe merge results-* --out report --junit report/junit.xml
      - if: ${{ !cancelled() }}
        run: |
          mkdir frames && find frames-* -name '*.png' -exec mv -t frames {} +
          goldframe encode frames -o report/film.mp4
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v4
        with: { name: report, path: report }
