# The harness's tests read JUnit XML, and drive the report in a browser.

TEST_PACKAGES += chromium libxml2-utils procps python3

bench-tools: $(if $(filter suite,$(BENCH)),$(BUILD)/peers/odiff)
