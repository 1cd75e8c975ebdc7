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
      - name: Install goldframe
        env:
          # Set this repository variable to the git address of goldframe.
          GOLDFRAME_GIT_URL: ${{ vars.GOLDFRAME_GIT_URL }}
        run: |
          apt-get update -qq && apt-get install -y -qq git make
          git clone --depth 1 -- "${GOLDFRAME_GIT_URL:?set this repository variable}" /tmp/goldframe
          make -C /tmp/goldframe setup
          make -C /tmp/goldframe -j"$(nproc)" install
      - uses: actions/checkout@v4
      - run: goldframe test --out goldframe-results
      # To accept the changes, download this and run: goldframe approve --from DIR --all
      - name: Upload the report and the candidates
        if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: goldframe-results
          path: goldframe-results
