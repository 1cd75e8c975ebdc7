# Image tests in four shards with one report, and a film rendered in four shards.
# Copy this to .gitlab-ci.yml, set the CI variable GOLDFRAME_GIT_URL to the git
# address of goldframe, and put your own scene in place of film.yaml.
stages: [build, shard, join]

default:
  # One release of Debian keeps one version of Mesa, and so the same pixels.
  image: debian:12
  before_script:
    - apt-get update -qq && apt-get install -y -qq ./goldframe_*.deb

package:
  stage: build
  before_script:
    - apt-get update -qq && apt-get install -y -qq git make
  script:
    - git clone --depth 1 -- "${GOLDFRAME_GIT_URL:?set this CI variable}" /tmp/goldframe
    - make -C /tmp/goldframe setup deb
    - cp /tmp/goldframe/build/goldframe_*.deb .
  artifacts:
    paths: ["goldframe_*.deb"]

test:
  stage: shard
  parallel: 4
  script:
    - goldframe test --shard auto --out "results-$CI_NODE_INDEX"
  artifacts:
    when: always
    paths: ["results-$CI_NODE_INDEX"]

render:
  stage: shard
  parallel: 4
  script:
    - goldframe render scenes/film.yaml --shard auto -o frames
  artifacts:
    expire_in: 1 day
    paths: [frames]

# It fails if a shard is missing.
report:
  stage: join
  needs: [package, test]
  when: always
  script:
    - goldframe merge results-* --out report --junit report/junit.xml
  artifacts:
    when: always
    paths: [report]
    reports:
      junit: report/junit.xml

# It fails if a frame is missing.
film:
  stage: join
  needs: [package, render]
  script:
    - apt-get install -y -qq ffmpeg
    - goldframe encode frames -o film.mp4
  artifacts:
    paths: [film.mp4]
