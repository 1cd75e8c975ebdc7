# The harness's tests read JUnit XML, and drive the report in a browser. That is
# a large download, so outside CI the test is skipped where there is none.

TEST_PACKAGES += libxml2-utils procps python3 $(if $(CI),chromium)
BENCH_PACKAGES += chromium

bench-tools: $(if $(filter suite,$(BENCH)),$(BUILD)/peers/odiff)

# The report of our own scenes, after a change to the heat haze.
REPORT_PROJECT := $(BUILD)/report-project

.PHONY: gallery-report
gallery: gallery-report
gallery-report: $(PROGRAM)
	@$(INSTALL_PACKAGES) chromium python3
	@rm -rf $(REPORT_PROJECT) && mkdir -p $(REPORT_PROJECT) docs/images
	@cp -r scenes reference_images $(REPORT_PROJECT)
	sed -i 's/strength: 0.05/strength: 0.09/' $(REPORT_PROJECT)/scenes/heat_haze.yaml
	cd $(REPORT_PROJECT) && $(abspath $(PROGRAM)) test >log; [ $$? = 1 ]
	$(PYTHON) tools/drive_report.py $(REPORT_PROJECT)/goldframe-results/index.html \
	    dark 'point 0.3 0.7' 'shoot docs/images/report.png'
