# Image tests in four shards with one report, and a film rendered in four shards.
# Copy this to .gitlab-ci.yml of a project that `goldframe init` has made, and put
# your own scene in place of ripple.yaml.
stages: [build, shard, join]

variables:
  MESA_SHADER_CACHE_DIR: $CI_PROJECT_DIR/.goldframe-cache/shaders
  MESA_SHADER_CACHE_MAX_SIZE: 200M

default:
  # One release of Debian keeps one version of Mesa, and so the same pixels.
  image: debian:12
  before_script:
    - sh ci/install-goldframe.sh

# The script builds goldframe here, unless the cache has it. The later jobs find it built.
package:
  stage: build
  script:
    - goldframe --version
  cache:
    key: { files: [ci/install-goldframe.sh] }
    paths: [.goldframe-cache/package]
  artifacts:
    paths: [.goldframe-cache/package]

.shard:
  stage: shard
  parallel: 4
  cache:
    key: shaders-$CI_JOB_NAME_SLUG
    paths: [.goldframe-cache/shaders]
    when: always

test:
  extends: .shard
  script:
    - goldframe test --shard auto --out "results-$CI_NODE_INDEX"
  artifacts:
    when: always
    paths: ["results-$CI_NODE_INDEX"]

render:
  extends: .shard
  script:
    - goldframe render scenes/ripple.yaml --shard auto -o frames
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
