# The recipes of docs/builds.md, which the docs suite runs.
TEST_PACKAGES += ninja-build mkdocs
