# The harness's tests read JUnit XML, and drive the report in a browser. That is
# a large download, so outside CI the test is skipped where there is none.

TEST_PACKAGES += libxml2-utils procps python3 $(if $(CI),chromium)
BENCH_PACKAGES += chromium

bench-tools: $(if $(filter suite,$(BENCH)),$(BUILD)/peers/odiff)
